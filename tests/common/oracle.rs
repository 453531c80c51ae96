//! An obviously right solver: sets and recursion, no bit tricks.

use std::collections::HashSet;

/// Every solution for n, in lexicographic order.
pub fn solutions(n: usize) -> Vec<Vec<u8>> {
    solutions_where(n, &|_, _| true)
}

/// Every solution that uses only squares which `open(row, column)` accepts.
pub fn solutions_where(n: usize, open: &dyn Fn(usize, usize) -> bool) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    extend(n, open, &mut Vec::new(), &mut HashSet::new(), &mut found);
    found
}

fn lines_through(row: usize, column: usize) -> [(&'static str, i64); 3] {
    let (row, column) = (row as i64, column as i64);
    [("column", column), ("sum", row + column), ("difference", row - column)]
}

fn extend(
    n: usize,
    open: &dyn Fn(usize, usize) -> bool,
    columns: &mut Vec<u8>,
    taken: &mut HashSet<(&'static str, i64)>,
    found: &mut Vec<Vec<u8>>,
) {
    let row = columns.len();
    if row == n {
        found.push(columns.clone());
        return;
    }
    for column in (0..n).filter(|&column| open(row, column)) {
        let lines = lines_through(row, column);
        if lines.iter().all(|line| !taken.contains(line)) {
            taken.extend(lines);
            columns.push(column as u8);
            extend(n, open, columns, taken, found);
            columns.pop();
            for line in &lines {
                taken.remove(line);
            }
        }
    }
}

/// Compares every pair of queens.
pub fn is_solution<T: Copy + Into<u64>>(columns: &[T]) -> bool {
    let columns: Vec<u64> = columns.iter().map(|&column| column.into()).collect();
    let apart = |a: usize, b: usize| {
        columns[a] != columns[b] && columns[a].abs_diff(columns[b]) != a.abs_diff(b) as u64
    };
    let n = columns.len();
    columns.iter().all(|&column| column < n as u64) && (0..n).all(|a| (0..a).all(|b| apart(a, b)))
}

/// The board as rows of `Q` and `.`.
pub fn rows(columns: &[u8]) -> Vec<String> {
    let row = |&queen: &u8| {
        let queen = usize::from(queen);
        format!("{}Q{}", ".".repeat(queen), ".".repeat(columns.len() - queen - 1))
    };
    columns.iter().map(row).collect()
}
