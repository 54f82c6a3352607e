"""Speed, size and memory beside the peers. docs/speed.md has the commands."""
