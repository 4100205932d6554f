; A per-user installer. Needs -DVERSION=, -DBUILD= (the frozen folder),
; -DICON= and -DOUT=. -DSIGN= is a command that signs the file named after it.
; Paths have backslashes: makensis takes those on every system, and on Windows nothing else.
!if /FileExists "${NSISDIR}\Stubs\lzma_solid-amd64-unicode"
  Target amd64-unicode ; a 32-bit installer cannot run under a 64-bit-only Wine
!else
  Unicode true
!endif
!include MUI2.nsh
!include FileFunc.nsh

!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\hexdesk"
!define APP_PATH "Software\Microsoft\Windows\CurrentVersion\App Paths\hexdesk.exe"
!define DOCUMENT "hexdesk.Campaign"

Name "hexdesk"
Caption "Install hexdesk ${VERSION}"
BrandingText "hexdesk ${VERSION}"
OutFile "${OUT}"
RequestExecutionLevel user
ManifestDPIAware true
InstallDir "$LOCALAPPDATA\Programs\hexdesk"
InstallDirRegKey HKCU "${UNINSTALL}" InstallLocation
SetCompressor /SOLID lzma
SetCompressorDictSize 32 ; the two programs are nearly the same, and so are stored once

!ifdef SIGN ; the uninstaller exists only while the installer is being made
  !uninstfinalize '${SIGN} "%1"' = 0
  !finalize '${SIGN} "%1"' = 0
!endif

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "hexdesk"
VIAddVersionKey FileDescription "hexdesk installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TITLE "Install hexdesk"
!define MUI_WELCOMEPAGE_TEXT "hexdesk is a hex map editor and hexcrawl player.$\r$\n$\r$\nIt installs for you alone, and needs no administrator. An older version is replaced; your campaigns and settings stay as they are."
!define MUI_FINISHPAGE_RUN "$INSTDIR\hexdesk.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "hexdesk will be removed. Your campaigns, their backups and your settings stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing. Going on would pull its files from under it.
!macro WaitUntilClosed PROGRAM
  ${Do}
    ${IfNot} ${FileExists} "$INSTDIR\${PROGRAM}"
      ${Break}
    ${EndIf}
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "hexdesk is running. Save your work, close it, and choose Retry." /SD IDCANCEL IDRETRY +2
    Abort "hexdesk is still running, so nothing was changed."
  ${Loop}
!macroend

!macro RemoveProgram
  !insertmacro WaitUntilClosed "hexdesk.exe"
  !insertmacro WaitUntilClosed "hexdesk.com"
  ${If} ${FileExists} "$INSTDIR\hexdesk.exe"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  Delete "$INSTDIR\hexdesk.exe"
  Delete "$INSTDIR\hexdesk.com"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath $INSTDIR
  File "${BUILD}\hexdesk.exe"
  File "/oname=hexdesk.com" "${BUILD}\hexdesk-console.exe"
  File /r "${BUILD}\_internal"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  SetOutPath $DOCUMENTS ; where the shortcut starts
  CreateShortcut "$SMPROGRAMS\hexdesk.lnk" "$INSTDIR\hexdesk.exe"

  WriteRegStr HKCU "${UNINSTALL}" DisplayName "hexdesk"
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "$INSTDIR\hexdesk.exe"
  WriteRegStr HKCU "${UNINSTALL}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
  ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
  WriteRegDWORD HKCU "${UNINSTALL}" EstimatedSize $0
  WriteRegStr HKCU "${APP_PATH}" "" "$INSTDIR\hexdesk.exe"

  WriteRegStr HKCU "Software\Classes\.hexdesk" "" "${DOCUMENT}"
  WriteRegStr HKCU "Software\Classes\${DOCUMENT}" "" "hexdesk campaign"
  WriteRegStr HKCU "Software\Classes\${DOCUMENT}\DefaultIcon" "" '"$INSTDIR\hexdesk.exe",0'
  WriteRegStr HKCU "Software\Classes\${DOCUMENT}\shell\open\command" "" '"$INSTDIR\hexdesk.exe" "%1"'
  ${RefreshShellIcons}
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR ; not /r: whatever the GM has put there stays
  Delete "$SMPROGRAMS\hexdesk.lnk"
  DeleteRegKey HKCU "${UNINSTALL}"
  DeleteRegKey HKCU "${APP_PATH}"
  DeleteRegKey HKCU "Software\Classes\.hexdesk"
  DeleteRegKey HKCU "Software\Classes\${DOCUMENT}"
  ${RefreshShellIcons}
SectionEnd
