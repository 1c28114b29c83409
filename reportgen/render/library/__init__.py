"""What every report can refer to: the glossary, the lessons and the works cited."""
