version: "@VERSION@"
description: >-
  Places n queens on a chessboard so that none attacks another. It lists, counts and checks boards,
  finishes puzzles and gives hints, with no heap.
license: MIT
tags: [puzzle, chess, solver]
files:
  # These are Arduino sketches, and the registry would show them as ESP-IDF projects.
  exclude: ["examples/**/*"]
