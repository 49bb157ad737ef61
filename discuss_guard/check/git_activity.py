"""What git has done since the last turn. The cache keeps how far git had come by then."""

from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.disk.git_folder import GitFolder
from discuss_guard.sources.git.reflog import Move, Position, moves_since

_POSITION = "git-position.json"
_NO_REPOSITORY = Position("", 0.0, 0, "", [], [])


class GitActivity:
    def __init__(self, workspace: Workspace) -> None:
        self._cache = workspace.cache
        self._earlier = _as_position(self._cache.read_json(_POSITION).get("position"))
        self.is_first_turn = self._earlier is None
        self.moves: list[Move] = []
        """Empty if git has brought nothing, as when it only made commits."""
        self.position = _NO_REPOSITORY
        if workspace.top:
            self.moves, self.position = moves_since(self._earlier, GitFolder(workspace.top))
        while self.moves and self.moves[-1].is_new_work:
            self.moves.pop()  # a commit changes no file, and matters only if git brings it again

    def save(self) -> None:
        if self.position != self._earlier:
            self._cache.write_json(_POSITION, {"position": self.position})


def _as_position(saved: object) -> Position | None:
    match saved:
        case [str(stamp), float(time), int(entry_count), str(last_entry), list(stashes), list(merging)]:
            if all(isinstance(commit, str) and commit.isalnum() for commit in (*stashes, *merging)):
                return Position(stamp, time, entry_count, last_entry, stashes, merging)
    return None
