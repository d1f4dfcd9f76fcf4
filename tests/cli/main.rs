//! Tests that drive the binary as its users do.

mod addresses;
mod attempt_owners;
mod browser;
mod calc;
mod campaign_and_trials;
mod class;
mod class_lists;
mod class_persistence;
mod countdown;
mod dailies;
mod designer_files;
mod difficulty;
mod digits;
#[cfg(unix)]
mod docs;
mod every_game;
#[cfg(all(unix, debug_assertions))]
mod first_minute;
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
mod mark_book;
mod migration;
mod offline;
mod old_browsers;
mod old_score_files;
mod order;
mod packs;
mod page_content;
#[cfg(unix)]
mod pasted_moves;
mod phone;
#[cfg(unix)]
mod plain_terminal;
mod players;
mod ranges;
mod ranking;
#[cfg(unix)]
mod ratings;
mod repair;
#[cfg(unix)]
mod resume;
mod runs;
mod score_figures;
mod score_file;
mod scores;
#[cfg(unix)]
mod screen;
#[cfg(unix)]
mod screen_exits;
mod seeds;
mod sent_codes;
#[cfg(unix)]
mod shells;
mod shipping;
mod support;
mod teacher_pages;
mod today;
mod web;
#[cfg(all(unix, debug_assertions))]
mod weeks;
mod workbooks;
mod worksheet;
