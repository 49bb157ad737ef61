rules:
  unpinned-uses:
    config:
      policies:
        # GitHub's own actions may go by tag.
        actions/*: ref-pin
