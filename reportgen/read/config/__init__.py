"""What is to be read: the study file, the command's options and the files that they name."""
