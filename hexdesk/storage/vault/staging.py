"""Changing many files of a folder, either all or none."""

import os
import shutil
import stat
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from hexdesk.base.errors import FileProblem
from hexdesk.base.files import replace_file
from hexdesk.formats.vault.drafts import FileChange
from hexdesk.formats.vault.folder import OWN_FOLDER, Progress, is_link

EARLIER = f"{OWN_FOLDER}/earlier"
_KEPT = 10  # writes whose replaced notes are kept
_STAGING = "writing-"


@contextmanager
def _whole_or_not(root: Path) -> Iterator[Callable[..., object]]:
    """Gives a way to say how each step is taken back, which is done if the block fails."""

    def quietly(step: Callable[..., object], *arguments: object) -> None:
        with suppress(OSError):
            step(*arguments)

    with ExitStack() as undoing:
        try:
            yield lambda *step: undoing.callback(quietly, *step)
        except OSError as error:
            name = Path(error.filename2 or error.filename or "").name
            cause = error.strerror or str(error)
            raise FileProblem(root, f"{cause} ({name})" if name else cause) from error
        undoing.pop_all()


def change_files(
    root: Path,
    changes: Sequence[FileChange],
    as_read: Mapping[str, bytes],
    progress: Progress,
    *,
    keep_as: str | None,
) -> None:
    """All is written aside first, and then renamed into place, so no file is ever partly there.

    The notes that are replaced or removed stay in the folder `keep_as` of `EARLIER`.
    """
    with _whole_or_not(root) as on_failure:

        def make_folder(folder: Path) -> None:
            for at in (*reversed(folder.relative_to(root).parents), folder.relative_to(root)):
                if at.name and is_link(root / at):
                    raise FileProblem(root, f"{at.as_posix()} is a link; nothing is written there")
                if not (root / at).is_dir():
                    (root / at).mkdir()
                    on_failure((root / at).rmdir)

        make_folder(root / OWN_FOLDER)
        for left in (root / OWN_FOLDER).glob(f"{_STAGING}*"):  # by a crash
            shutil.rmtree(left, ignore_errors=True)
        aside = Path(tempfile.mkdtemp(prefix=_STAGING, dir=root / OWN_FOLDER))
        on_failure(shutil.rmtree, aside)
        for number, (old, new, data) in enumerate(changes):
            progress(number / len(changes))
            if new:
                _write(aside / f"{number}.new", data, lasting=bool(old))
            if old:
                _check_replaceable(root, old, as_read.get(old))
                (aside / "old" / old).parent.mkdir(parents=True, exist_ok=True)
                _write(aside / "old" / old, (root / old).read_bytes(), lasting=True)
        for folder in sorted({(root / new).parent for _, new, _ in changes if new}):
            make_folder(folder)
        for number, (old, new, _) in enumerate(changes):
            if old:
                _check_replaceable(root, old, as_read.get(old))
                on_failure(replace_file, aside / "old" / old, root / old)
            if not new:
                (root / (old or "")).unlink()
                continue
            # Where letter case does not count, `Mill` is there when `mill` is to take its place.
            taken = new != old and os.path.lexists(root / new)
            if taken and (not old or is_link(root / new) or not (root / new).samefile(root / old)):
                raise FileProblem(root, f"{new} is in the way")
            if new != old:
                if old:
                    replace_file(root / old, root / new)
                on_failure((root / new).unlink)
            replace_file(aside / f"{number}.new", root / new)
    with suppress(OSError):
        _keep_earlier(root, aside / "old", keep_as)
    shutil.rmtree(aside, ignore_errors=True)


def _write(path: Path, data: bytes, *, lasting: bool) -> None:
    with path.open("xb") as stream:
        stream.write(data)
        if lasting:  # a power cut must not empty a note that was there before
            stream.flush()
            os.fsync(stream.fileno())


def _check_replaceable(root: Path, path: str, as_read: bytes | None) -> None:
    file = root / path
    if is_link(file):
        raise FileProblem(root, f"{path} is a link; nothing is written there")
    if not file.stat().st_mode & stat.S_IWUSR:
        raise FileProblem(root, f"{path} is read-only")
    if as_read is not None and file.read_bytes() != as_read:
        raise FileProblem(root, f"{path} was changed just now; try again")


def _keep_earlier(root: Path, old: Path, name: str | None) -> None:
    earlier = root / EARLIER
    shutil.rmtree(old / OWN_FOLDER, ignore_errors=True)
    if name and any(old.iterdir()) and not is_link(earlier):
        earlier.mkdir(exist_ok=True)
        old.rename(earlier / name)
        for folder in sorted(earlier.glob("[0-9]*"))[:-_KEPT]:
            shutil.rmtree(folder)
