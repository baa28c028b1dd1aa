"""Puzzles on the terminal."""

from threetwofive.analysis.puzzles.puzzle import Kind, Puzzle
from threetwofive.analysis.puzzles.sets import PuzzleSet
from threetwofive.display.positions import show_position
from threetwofive.display.screen import Screen


def caption(puzzle: Puzzle) -> str:
    themes = f" {', '.join(theme.replace('-', ' ') for theme in puzzle.themes).capitalize()}."
    return f"Difficulty about {puzzle.difficulty} of 5.{themes * bool(puzzle.themes)}"


def open_hands_note(puzzle: Puzzle) -> str:
    if puzzle.kind == Kind.RULES:
        return ""
    return "All hands are open: you see every card, and so do the two who play against you."


def show_puzzles(screen: Screen, puzzles: PuzzleSet) -> None:
    screen.say(puzzles.title, "bold")
    screen.note(f"Seed {puzzles.seed}. {open_hands_note(puzzles[0])} The answers are at the end.")
    for number, puzzle in enumerate(puzzles, 1):
        screen.heading(f"Puzzle {number}. {caption(puzzle)}")
        if puzzle.position:
            show_position(screen, puzzle.position)
        else:
            screen.say(f"Rules: {puzzle.rules.name}.")
        screen.say(puzzle.question)
    for number, puzzle in enumerate(puzzles, 1):
        screen.heading(f"Answer {number}")
        idea, *lines = puzzle.explanation.splitlines()
        screen.say(idea)
        screen.bullets(lines)
