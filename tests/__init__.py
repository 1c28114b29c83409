"""The tests. As a package, they are found before any that a dependency installs by this name."""
