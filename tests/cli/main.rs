//! Tests that drive the binary as its users do.

mod addresses;
mod browser;
mod calc;
mod class;
mod class_kept;
mod countdown;
mod courses;
mod dailies;
mod desk;
mod difficulty;
mod digits;
#[cfg(unix)]
mod docs;
mod every_game;
mod figures;
#[cfg(unix)]
mod front_ends;
mod guess;
mod hand_in;
mod lame;
mod layers;
mod level_files;
mod levels;
mod lint;
mod make24;
mod manuals;
mod migration;
mod names;
mod offline;
mod old_browsers;
mod old_files;
mod own_files;
mod packs;
mod pages;
mod phone;
mod players;
mod ranges;
mod repair;
#[cfg(unix)]
mod resume;
mod runs;
mod score_file;
mod scores;
#[cfg(unix)]
mod screen;
mod seeds;
#[cfg(unix)]
mod shells;
mod support;
#[cfg(unix)]
mod terminal;
mod today;
mod tries;
#[cfg(unix)]
mod ways_out;
mod web;
#[cfg(all(unix, debug_assertions))]
mod weeks;
mod worksheet;
