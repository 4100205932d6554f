# Signs a file, or the programs and libraries in a folder that their makers have not signed, through
# Azure Artifact Signing. docs/development/releasing.md lists the variables that it needs.
param([Parameter(Mandatory)][string]$Path)
$ErrorActionPreference = 'Stop'

$files = @(Get-Item -LiteralPath $Path)
if ($files[0].PSIsContainer) {
    $files = @(Get-ChildItem -LiteralPath $Path -Recurse -File | Where-Object {
        $_.Extension -in '.exe', '.dll', '.pyd' -and
        (Get-AuthenticodeSignature -LiteralPath $_.FullName).Status -ne 'Valid'
    })
}
Invoke-ArtifactSigning -Files ($files.FullName -join ',') `
    -Endpoint $env:SIGNING_ENDPOINT `
    -CodeSigningAccountName $env:SIGNING_ACCOUNT `
    -CertificateProfileName $env:SIGNING_PROFILE `
    -FileDigest SHA256 -TimestampDigest SHA256 -TimestampRfc3161 'http://timestamp.acs.microsoft.com'
foreach ($file in $files) {
    if ((Get-AuthenticodeSignature -LiteralPath $file.FullName).Status -ne 'Valid') {
        throw "$($file.FullName) is not signed"
    }
}
