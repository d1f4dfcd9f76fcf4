//! The solver to beat: a plain breadth-first search on the standard `HashMap`.
//! It knows only `+ - x /`, reads only clean files, and gives only `shortest` and `ways`.

use std::collections::HashMap;
use std::fs;
use std::io::{self, BufWriter, Write};

/// Prints `shortest,ways` for each row of `start,target,ops,buttons`.
pub fn rate_file(path: &str) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for row in fs::read_to_string(path)?.lines().skip(1) {
        let cells: Vec<_> = row.split(',').collect();
        let number = |text: &str| text.parse::<i64>().unwrap();
        let buttons: Vec<_> =
            cells[3].split(' ').map(|label| (label.as_bytes()[0], number(&label[1..]))).collect();
        match search(number(cells[0]), number(cells[1]), number(cells[2]), &buttons) {
            Some((shortest, ways)) => writeln!(out, "{shortest},{ways}")?,
            None => writeln!(out, ",")?,
        }
    }
    out.flush()
}

fn search(start: i64, target: i64, ops: i64, buttons: &[(u8, i64)]) -> Option<(i64, u64)> {
    let mut seen = HashMap::from([(start, (0, 1))]);
    let mut frontier = vec![start];
    for depth in 1..=ops {
        if seen.contains_key(&target) {
            break;
        }
        for display in std::mem::take(&mut frontier) {
            let (_, ways) = seen[&display];
            for next in buttons.iter().filter_map(|&button| press(display, button)) {
                let (found_at, ways_there) = seen.entry(next).or_insert_with(|| {
                    frontier.push(next);
                    (depth, 0)
                });
                if *found_at == depth {
                    *ways_there += ways;
                }
            }
        }
    }
    seen.get(&target).copied()
}

fn press(display: i64, (sign, number): (u8, i64)) -> Option<i64> {
    let next = match sign {
        b'+' => display + number,
        b'-' => display - number,
        b'x' => display * number,
        _ => (display % number == 0).then(|| display / number)?,
    };
    (next.abs() <= 999_999).then_some(next)
}
