"""What `decide` and `ack` do: work out the changes to a discussion's files, and write them all or none."""
