"""Text files of tagged words, trees and spans."""
