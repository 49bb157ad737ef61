"""What git has done since the last turn. The cache keeps how far git had come by then. An idle hook runs this."""

from discuss_guard.sources.disk.git_folder import GitFolder
from discuss_guard.sources.snapshot.cache import Cache

TYPE_CHECKING = False  # importing `typing` would add 4 ms to an idle stop
if TYPE_CHECKING:
    from discuss_guard.sources.git.reflog import Move

_LAST_SEEN = "git-position.json"


class GitActivity:
    def __init__(self, cache: Cache, top: str | None) -> None:
        """`top` is the top of the repository, if there is one."""
        self._cache = cache
        self._saved = cache.read_json(_LAST_SEEN)
        self.is_first_turn = not self._saved
        self.moves: list[Move] = []
        """Empty if git has brought nothing, as when it only made commits."""
        self._now = self._look_at(GitFolder(top)) if top else {"stamp": None}
        self.may_discard = any(move.may_discard for move in self.moves)
        """True if a checkout, reset or stash may have taken away what an outline had gained."""

    def save(self) -> None:
        if self._now != self._saved:
            self._cache.write_json(_LAST_SEEN, self._now)

    def _look_at(self, folder: GitFolder) -> dict[str, object]:
        stamp = folder.stamp()
        if stamp == self._saved.get("stamp"):
            return self._saved
        from discuss_guard.sources.git.reflog import as_position, moves_since

        self.moves, position = moves_since(as_position(self._saved.get("position")), folder)
        while self.moves and self.moves[-1].is_new_work:
            self.moves.pop()  # a commit changes no file, and matters only if git brings it again
        return {"stamp": stamp, "position": position}
