//! The parts that are pictures. Their places are in percent, so that words keep their size at any
//! width.

use maud::{Markup, html};

use super::role_class;
use crate::engine::{Chart, Display, Mark, NumberLine, Plot, Point, Range, Role};
use crate::rules::range::Span;
use crate::text::numbers::{decimal, joined};
use crate::text::sanitize;
use crate::ui::plot;

/// The heights of a number line's rows, in pixels.
const BAR: usize = 10;
const AXIS: usize = 68;

const PLOT_ROWS: usize = 4;

/// The share of a plot's height that even the least value gets.
const LOWEST_BAR: f64 = 0.02;

/// How many characters fit across a phone.
const PHONE_CHARACTERS: usize = 26;

fn percent(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}

/// Returns the `text-anchor` that keeps a label at this share of the width from running off either
/// end.
fn anchor(share: f64) -> &'static str {
    match share {
        ..0.1 => "start",
        0.9.. => "end",
        _ => "middle",
    }
}

pub fn range(Range { all, open }: Range) -> Markup {
    let share = |count: u32| percent(f64::from(count) / f64::from(all.count()));
    html! {
        div.range {
            b { (open.low) } span.unseen { " to " }
            svg width="100%" height="14" aria-hidden="true" {
                rect.axis width="100%" y="4" height="6" rx="3" {}
                rect.overlap x=(share(open.low - all.low)) width=(share(open.count())) height="14"
                    rx="4" {}
            }
            b { (open.high) }
        }
    }
}

pub fn number_line(line: &NumberLine) -> Markup {
    let whole = line.span;
    let start = |number: u32| f64::from(number - whole.low) / f64::from(whole.count());
    let middle = |number: u32| percent(start(number) + 0.5 / f64::from(whole.count()));
    // A short label fits in the margin.
    let anchor = |number: u32| if number < 1000 { "middle" } else { anchor(start(number)) };
    let shown = |(span, role): &(Span, Role)| {
        Some((span.overlap(whole), *role)).filter(|(span, _)| span.low <= span.high)
    };
    // A stretch that the next one covers exactly is left out, since its outline would still show.
    let visible = |stretches: &[(Span, Role)]| -> Vec<_> {
        stretches.chunk_by(|a, b| a.0 == b.0).filter_map(|same| shown(same.last()?)).collect()
    };
    let stretch = |(span, role): (Span, Role), y: usize, height: usize| {
        let width = (f64::from(span.count()) / f64::from(whole.count())).max(0.004);
        html! {
            rect.(role_class(role)) x=(percent(start(span.low))) width=(percent(width)) y=(y)
                height=(height) rx="3" {}
        }
    };
    let top = line.bars.len() * BAR;
    let (points, stretches): (Vec<_>, Vec<_>) =
        visible(&line.marks).into_iter().partition(|(_, role)| role.is_point());
    let ticks = whole.round_numbers(PHONE_CHARACTERS);
    let ranges =
        stretches.last().map(|(span, _)| format!(", marked from {} to {}", span.low, span.high));
    html! {
        figure.line {
            figcaption { (line.title) }
            svg width="100%" height=(top + AXIS) role="img"
                aria-label={ (whole.low) " to " (whole.high) (ranges.unwrap_or_default()) }
                data-span=[line.is_open.then(|| format!("{} {}", whole.low, whole.count()))] {
                @for (row, bar) in line.bars.iter().enumerate() {
                    g { @for it in visible(bar) { (stretch(it, row * BAR, BAR - 3)) } }
                }
                rect.axis width="100%" y=(top + 27) height="10" rx="5" {}
                g { @for it in stretches { (stretch(it, top + 23, 18)) } }
                @for number in ticks {
                    line x1=(middle(number)) x2=(middle(number)) y1=(top + 42) y2=(top + 48) {}
                    text x=(middle(number)) y=(top + 63) text-anchor=(anchor(number))
                        data-number=(number) { (number) }
                }
                @for (span, role) in &points {
                    circle.(role_class(*role)) cx=(middle(span.low)) cy=(top + 32) r="7" {}
                }
                @if let Some((span, _)) = points.last() {
                    text.point x=(middle(span.low)) y=(top + 16) text-anchor=(anchor(span.low)) {
                        (span.low)
                    }
                }
            }
        }
    }
}

pub fn display(display: &Display) -> Markup {
    let digits: Vec<_> = display.value.to_string().chars().rev().collect();
    let (entry, exit) = display.arrow.unwrap_or_default();
    let places = (1..=entry.max(digits.len() as u32)).rev();
    html! {
        div.display.(role_class(display.role)) {
            p.goal {
                b { (display.goal) } @for caption in &display.captions { " " span { (caption) } }
            }
            p.digits role="img" aria-label={ "Display " (display.value) }
                data-spoken={ "Display " (display.value) "." } {
                @for place in places {
                    span.entry[place == entry].exit[place == exit] {
                        (digits.get(place as usize - 1).unwrap_or(&'\u{a0}'))
                    }
                }
            }
        }
    }
}

pub fn chart(chart: &Chart) -> Markup {
    let longest = chart.bars.iter().map(|(_, count)| *count).fold(1, usize::max);
    html! {
        figure.chart role="img" aria-label=(chart.description) {
            figcaption { (chart.title) }
            @for (label, count) in &chart.bars {
                span { (label) }
                svg width="100%" height="16" {
                    rect width=(percent(*count as f64 / longest as f64)) height="16" rx="4" {}
                }
                span { (count) }
            }
        }
    }
}

pub fn plot(plot: &Plot) -> Markup {
    let highest = plot.points.iter().filter_map(Point::value).fold(0.0, f64::max);
    let pitch = 1.0 / plot.points.len().max(1) as f64;
    let (per_row, scale) = plot::scale(highest, PLOT_ROWS);
    // A point stores only a few digits of its value, so no more than three are shown.
    let rounded = |value: f64| decimal(format!("{value:.2e}").parse().unwrap_or(value));
    let value =
        |point: &Point| point.value().map_or_else(|| point.mark.legend().1.to_owned(), rounded);
    let current = plot.current.as_ref().map(|(index, _)| *index);
    let marks =
        Mark::NOTABLE.into_iter().filter(|&mark| plot.points.iter().any(|it| it.mark == mark));
    html! {
        figure.plot {
            figcaption { (plot.caption()) }
            svg width="100%" height="140" role="img"
                aria-label={ "About " (joined(plot.points.iter().map(value), ", ")) } {
                @for (row, label) in ["0"].into_iter().chain(scale.iter().map(String::as_str)).enumerate() {
                    @let y = percent(1.0 - row as f64 / PLOT_ROWS as f64);
                    line x1="0" x2="100%" y1=(y) y2=(y) {}
                    text.scale x="-6" y=(y) dy="4" { (label) }
                }
                @for (index, point) in plot.points.iter().enumerate() {
                    @let x = index as f64 * pitch;
                    @if let Some(value) = point.value() {
                        @let height = (value / per_row / PLOT_ROWS as f64).max(LOWEST_BAR);
                        rect.current[current == Some(index)] x=(percent(x + pitch * 0.1))
                            width=(percent(pitch * 0.8)) y=(percent(1.0 - height))
                            height=(percent(height)) rx="3" {}
                    }
                    text x=(percent(x + pitch / 2.0)) y="100%" dy="15" text-anchor="middle" {
                        (if current == Some(index) { '▲' } else { point.mark.legend().0 })
                    }
                }
            }
            @for (title, flags) in &plot.flags {
                svg.flags width="100%" height="18" {
                    text.scale x="-6" y="13" { (title) }
                    @for (at, flag) in flags.iter().enumerate() {
                        @let end = flags.get(at + 1).map_or(plot.points.len(), |next| next.index);
                        svg x=(percent(flag.index as f64 * pitch)) width=(percent((end - flag.index) as f64 * pitch)) {
                            rect width="2" height="18" {}
                            text x="4" y="13" { (sanitize(&flag.label)) }
                        }
                    }
                }
            }
            p.ends {
                span { (plot.labels[0]) }
                @for (sign, meaning) in marks.map(Mark::legend) { span { (sign) " " (meaning) } }
                span { (plot.labels[1]) }
            }
        }
    }
}
