"""The findings of a merge commit: what neither parent has."""

from collections.abc import Sequence

from discuss_guard.check.load import CheckOptions, EarlierFiles, LoadedDiscussions, load_merge_base
from discuss_guard.check.scope import find_changes, workspace_change
from discuss_guard.ledger.context import Source
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.rules import outdated_record, run_rules, run_rules_on_all, stale_outline, without_duplicates
from discuss_guard.rules.finding import Finding


def findings_of_merge(ordinary: Sequence[Finding], loaded: LoadedDiscussions, options: CheckOptions) -> list[Finding]:
    """`ordinary` are the findings that the same files would have as an ordinary commit."""
    findings = [finding for finding in ordinary if finding.rule is not stale_outline.RULE]
    for parent in loaded.merge_parents[1:]:  # only a comparison with these shows that one of their items was dropped
        for discussion in _changed_discussions(loaded, parent, options):
            findings += run_rules(discussion, [outdated_record.RULE])
    findings = [finding for finding in findings if not finding.is_old]
    if not findings:
        return []
    in_parents: set[tuple[str, ...]] = set()
    for parent in loaded.merge_parents:
        for finding in _findings_of_parent(loaded, parent, options):
            in_parents |= _faults(finding)
    return without_duplicates(finding for finding in findings if not _faults(finding) <= in_parents)


def _findings_of_parent(loaded: LoadedDiscussions, parent: EarlierFiles, options: CheckOptions) -> list[Finding]:
    """The findings of the parent's own changes since the merge base."""
    context = loaded.context.with_files(parent.workspace_files)
    at_parent = LoadedDiscussions(loaded.workspace, loaded.source, context, parent.discussions)
    other = next(each for each in loaded.merge_parents if each is not parent)
    base = load_merge_base(parent.workspace_files, str(other.workspace_files.tree.commit), Source.REVISION)
    base = base._replace(paths_at_base=(), adrs_at_base=())  # a clash with the other side is the merge's own
    change = workspace_change(at_parent, base)
    return run_rules_on_all(_changed_discussions(at_parent._replace(context=change.context), base, options), change)


def _changed_discussions(loaded: LoadedDiscussions, before: EarlierFiles, options: CheckOptions) -> list[Discussion]:
    changes = find_changes(loaded, before, options)
    return [Discussion(key, loaded.files[key], loaded.context, change=change) for key, change in changes.items()]


def _faults(finding: Finding) -> set[tuple[str, ...]]:
    """What the finding is about, in terms that stay the same when a merge moves lines or joins lists of items."""
    details = [entry.item.name for entry in finding.items] or [finding.message]
    return {(finding.rule.name, finding.path, detail) for detail in details}
