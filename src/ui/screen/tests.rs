//! Tests of the engine and the real games under a window, with no terminal.

use insta::assert_snapshot;
use proptest::prelude::*;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use tempfile::TempDir;

use super::input::Input;
use super::theme::Theme;
use super::window::{Response, Window};
use crate::engine::{
    Action, Address, Context, GameCommand, History, Host, Key, Phase, PlayerArgs, Settings,
};
use crate::games::{self, GAMES};
use crate::pages::Site;
use crate::rules::{seeded_cases, seeded_rng};
use crate::store::scores::ScoreFile;
use crate::text::numbers::joined;

const SIZES: [(u16, u16); 3] = [(40, 12), (80, 24), (160, 50)];

const LARGEST_CALCULATOR: &str = "calc --start -999999 --target -54 --ops 4 --portal 6to1 \
    --buttons '-1 +1 x-999999 /-999999 123456=>654321 Store Reverse Mirror SUM [+]999999 000000 Inv10'";

struct Player {
    site: Site,
    window: Window,
    buffer: Buffer,
    folder: TempDir,
}

/// Returns the site of a new run of the program, with the score file in `folder`.
fn site(folder: &TempDir, no_save: bool, seed: u64) -> Site {
    let file = ScoreFile::in_folder(Some(folder.path()));
    let host = Host {
        now: || "2026-12-25T12:00Z".parse().unwrap(),
        local_time: Host::default().local_time,
        random: seeded_rng(seed),
        ..crate::store::host()
    };
    let player = PlayerArgs { name: Some("ada".to_owned()), no_save };
    Site::new(
        Context::new(Settings { review: false, player }, host, History::new(file.clone())),
        file,
    )
}

impl Player {
    /// Starts without colour, so that a picture in text holds all that there is to see.
    fn new((width, height): (u16, u16), command: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let mut site = site(&folder, true, 1);
        let game = command.parse::<GameCommand>().ok().filter(|it| games::named(&it.game).is_ok());
        site.visit(game.map_or_else(|| command.parse().unwrap(), Address::play)).unwrap();
        let (window, area) =
            (Window::new(Theme { has_colour: false }), Rect::new(0, 0, width, height));
        let mut player = Self { site, window, buffer: Buffer::empty(area), folder };
        player.show();
        player
    }

    fn show(&mut self) {
        if self.site.view().phase == Phase::AwaitingReply {
            self.window.show(self.site.view());
            self.draw();
            self.site.handle(Action::Reply);
        }
        self.window.show(self.site.view());
        self.draw();
    }

    fn draw(&mut self) {
        self.buffer.reset();
        self.window.draw(&mut self.buffer);
    }

    fn input(&mut self, input: &Input) {
        match self.window.respond(input) {
            Response::Act(action) => {
                self.site.handle(action);
                self.show();
            }
            Response::Redraw | Response::Quit => self.draw(),
        }
    }

    fn keys(mut self, keys: &str) -> Self {
        for key in keys.chars() {
            self.input(&match key {
                '\r' => Input::Key(Key::Enter),
                '\x1b' => Input::Key(Key::Esc),
                '←' => Input::Key(Key::Left),
                '→' => Input::Key(Key::Right),
                '⌫' => Input::Backspace,
                '↑' => Input::Up,
                '↓' => Input::Down,
                _ => Input::Key(Key::Char(key)),
            });
        }
        self
    }

    fn picture(&self) -> String {
        let rows = self.buffer.content.chunks(self.buffer.area.width.into());
        let row = |cells: &[ratatui_core::buffer::Cell]| {
            format!("{}\n", cells.iter().map(|cell| cell.symbol()).collect::<String>().trim_end())
        };
        rows.map(row).collect()
    }
}

fn picture(command: &str, keys: &str) -> String {
    Player::new(SIZES[1], command).keys(keys).picture()
}

#[test]
fn each_kind_of_page_at_every_size() {
    for (name, command, keys) in [
        ("home", "", ""),
        ("hundred_square", "guess --seed 42", "50\r20\r2"),
        ("number_line", "guess --seed 42 --max 1000", "500\r230\r"),
        ("track", "lame --limit 10 --seed 1", "2"),
        ("calculator", "calc --level 49", "ah"),
        ("countdown", "countdown --numbers 100,75,50,25,6,3 --target 952", "a+fb*"),
        ("digits", "guess --mode digits --seed 7", "0123\r4567\rx89x10"),
        ("cards", "make24 --numbers 3,3,8,8", "c/ab-"),
        ("review", "lame --limit 10 --first you --seed 1", "2111v→"),
        ("map", "calc --campaign", "\rab\rhab\x1b"),
        ("explorer", "difficulty", "↓→→"),
    ] {
        let picture = |size: (u16, u16)| {
            format!("== {}x{}\n{}", size.0, size.1, Player::new(size, command).keys(keys).picture())
        };
        assert_snapshot!(name, SIZES.map(picture).concat());
    }
}

#[test]
fn a_step_is_picked_tile_by_tile_and_a_tile_can_be_let_go() {
    let shown = |keys| picture("make24 --numbers 2,2,5,12", keys);
    assert!(shown("+").contains("Pick a number first."));
    assert!(shown("ac+-*d").contains("5 x 12 = 60."));
    assert!(shown("a+ac//").contains("5 ... now pick + - x or /."));
    assert!(shown("a-bc/a").contains("Division by zero"));
    assert!(shown("a-bc/a+a").contains("5 + 0 = 5."));
    assert!(shown("d*b").contains("24, with numbers still to use."));
    assert!(shown("a+b*c").contains("4 x 5 = 20."));
    assert!(shown("a+rc").contains("5 ... now pick + - x or /."));
}

#[test]
fn a_sum_is_typed_shown_and_mended_and_mixes_with_picked_tiles() {
    for (keys, shown) in [
        ("13-1", "› 13-1"),
        ("13-12⌫1\r", "13 - 11 = 2."),
        ("13 - 11\r", "   13 - 11 = 2\n"),
        ("(13-11)*12*1\r", "You win"),
        ("13-11\rX12\r", "2 x 12 = 24"),
        ("D-11\r", "13 - 11 = 2."),
        ("13-b", "13 - 11 = 2."),
        ("a13-11\r", "13 - 11 = 2."),
        ("1-13\r-12+11\r", "(-12) + 11 = -1."),
        ("1-13\r-11\r", "(-12) - 11 = -23."),
        ("1-12\rd*-11\r", "13 x (-11) = -143."),
        ("1-12\rd*-b", "13 - 11 = 2."),
        ("13-h11\r", "13 - 11 = 2."),
        ("13-14\r", "There is no 14"),
        ("13-14\r⌫1\r", "13 - 11 = 2."),
        ("13-14\r12+1\r", "12 + 1 = 13."),
        ("13-\x1b12+1\r", "12 + 1 = 13."),
        (&"1".repeat(61), "too long"),
    ] {
        let picture = picture("make24 --numbers 1,11,12,13", keys);
        assert!(picture.contains(shown), "{keys:?}:\n{picture}");
    }
    let review = picture("make24 --numbers 1,5,5,6", "(5+1)*5-6\rv");
    assert!(review.contains("2 really different") && review.contains("x 5 - 6 (yours"), "{review}");
}

#[test]
fn a_label_presses_its_key_at_once_unless_another_begins_so() {
    for (keys, moves) in [
        ("7", "7"),
        ("X2*2", "x2 x2"),
        ("+", ""),
        ("+1", ""),
        ("+1\r", "+1"),
        ("+12", "+12"),
        ("+17+1x2", "+1 7 +1 x2"),
        ("+1⌫/-", "+/-"),
        ("x\r", "x2"),
        ("x57", "7"),
        ("+13", ""),
        ("+1d", "+1 x2"),
        ("+D", "x2"),
    ] {
        let level = "calc --start 0 --target 77777 --ops 9 --buttons '+1 +12 7 x2 +/-'";
        assert_eq!(events(level, keys), moves, "{keys:?}");
    }
}

/// Returns every event of the game after these keys, including hints and undos.
fn events(command: &str, keys: &str) -> String {
    let player = Player::new(SIZES[1], command).keys(keys);
    joined(&player.site.controller.current().attempt.events, " ")
}

/// Keypads that have every kind of button between them. The largest has the most letters.
const KEYPADS: [&str; 3] = [
    "+9 Reverse SUM <Shift Shift> Mirror Inv10 Sort> Sort< Store Cut2 <<",
    "+9 -1 x2 /3 7 x^2 1=>2 [+]1 +/- x-2 Cut1 Cut12",
    "+9 Reverse SUM Inv10",
];

fn level_with(buttons: &str) -> String {
    format!("calc --start 114 --target 141 --ops 4 --buttons '{buttons}'")
}

#[test]
fn typing_or_pasting_any_label_does_what_its_letter_does_or_nothing() {
    for command in KEYPADS.map(level_with) {
        let view = Player::new(SIZES[1], &command).keys("a").site.view();
        for tile in view.tiles() {
            let (label, letter) = (&tile.label, tile.key.unwrap());
            let pressed = events(&command, &format!("a{letter}"));
            assert!(label == "Recall" || pressed == format!("+9 {label}"), "{label}: {pressed}");
            let end = if label == "Cut1" { "\r" } else { "" };
            for typed in [label.clone(), label.to_lowercase(), label.to_uppercase()] {
                assert_eq!(events(&command, &format!("a{typed}{end}")), pressed, "{typed}");
            }
            let mut player = Player::new(SIZES[1], &command).keys("a");
            player.input(&Input::Paste(label.clone()));
            assert!(player.picture().contains("cannot be pasted"), "{label}");
        }
    }
    assert_eq!(events(&level_with(KEYPADS[0]), "StoreSUMRecall"), "Store SUM Recall");
    assert_eq!(events(&level_with(KEYPADS[1]), "Cut1aCut12+9"), "Cut1 +9 Cut12 +9");
}

#[test]
fn a_label_that_is_misspelt_or_cannot_be_pressed_does_nothing() {
    let command = level_with(KEYPADS[2]);
    for typed in ["Revrese⌫", "Rveerse\r", "Rev\x1b", "mirror", "Store", "Sort>", "Inv1b "] {
        assert_eq!(events(&command, &format!("a{typed}a")), "+9 +9", "{typed}");
    }
    for (keys, ending) in [("aaa", "You win"), ("bbbb", "A dead end")] {
        let player = Player::new(SIZES[1], &command).keys(keys).keys("ReverseSUMInv10");
        assert!(player.picture().contains(ending), "{}", player.picture());
        assert_eq!(events(&command, &format!("{keys}ReverseSUMInv10")), events(&command, keys));
    }
}

#[test]
fn a_label_that_the_keypad_lacks_does_nothing() {
    let level = "calc --start 1 --target 99 --ops 6 --buttons '+1 +2 x3 +9 x10 +5'";
    for typed in ["Cut1", "Inv10", "Mirror", "Recall", "Reverse", "Shift>", "Store", "SUM", "sum"] {
        assert_eq!(events(level, &format!("aa{typed}")), "+1 +1", "{typed}");
    }
}

#[test]
fn beside_reverse_an_r_restarts_once_it_is_known_to_be_no_label() {
    let command = level_with(KEYPADS[2]);
    assert!(picture(&command, "ar").contains("Enter for restart; or type on, for Reverse."));
    for (keys, expected) in [
        ("ar\r", "+9 restart"),
        ("aR\r", "+9 restart"),
        ("arb", "+9 restart Reverse"),
        ("ar+9", "+9 restart +9"),
        ("ar\x1b", "+9"),
        ("bbbbr", "Reverse Reverse Reverse Reverse restart"),
    ] {
        assert_eq!(events(&command, keys), expected, "{keys:?}");
    }
}

#[test]
fn a_commands_name_does_no_more_than_its_first_letter() {
    let calculator = level_with(KEYPADS[1]);
    for (command, first) in [
        (&*calculator, "aa"),
        ("guess --seed 42", "50\r"),
        ("guess --mode digits --seed 7", "0123\r"),
        ("lame --limit 20 --seed 1", "1"),
        ("make24 --numbers 1,2,3,4", "a+b"),
        ("countdown --numbers 100,75,50,25,6,3 --target 952", "e+f"),
        ("countdown --numbers 100,75,50,25,6,3 --target 105", "b+c"),
    ] {
        for word in ["hint", "undo", "restart", "stop", "give up", "UNDO"] {
            let [by_name, by_letter] = [word, &word[..1]].map(|typed| {
                let view = Player::new(SIZES[1], command).keys(first).keys(typed).site.view();
                format!("{} {:?} {:?}", view.address, view.side, view.controls)
            });
            assert_eq!(by_name, by_letter, "{command}: {word}");
        }
    }
    let five_keys = level_with("+9 -1 x2 /3 7");
    assert_eq!(events(&five_keys, "arecuhe"), "+9 restart 7 x2 undo:1 hint 7");
    let mut cards = Player::new(SIZES[1], "make24 --numbers A,J,Q,K");
    assert_eq!(cards.window.respond(&Input::Key(Key::Char('Q'))), Response::Redraw);
    assert_eq!(cards.window.respond(&Input::Key(Key::QUIT)), Response::Quit);
}

#[test]
fn a_win_in_another_game_makes_no_button_known() {
    let mut player = Player::new(SIZES[1], "guess --seed 42").keys("50\r23\r");
    assert!(player.picture().contains("You win"));
    let level = "calc --start 1 --target 17 --ops 1 --buttons 7";
    player.site.visit(Address::play(level.parse().unwrap())).unwrap();
    player.show();
    assert!(player.picture().contains("New! 7 writes 7 at the end"), "{}", player.picture());
}

#[test]
fn no_single_key_loses_a_game_and_caps_lock_changes_nothing() {
    for command in ["guess --seed 42", "lame --limit 9", "calc --level 6", "make24 --seed 1"] {
        for keys in ["g", "gg", "g\r", "gny", "g\x1by", "y"] {
            assert!(!picture(command, keys).contains("You lose"), "{command}: {keys:?}");
        }
        assert!(picture(command, "gy").contains("You lose"));
        assert_eq!(picture(command, "AHUGYV"), picture(command, "ahugyv"));
    }
    assert_eq!(
        Player::new(SIZES[1], "").window.respond(&Input::Key(Key::Char('Q'))),
        Response::Quit
    );
}

#[test]
fn a_dead_end_is_no_loss_and_the_next_puzzle_is_one_key_from_a_win() {
    for (command, wrong, right) in [
        ("make24 --numbers 1,2,3,4", "1+2+3+4\r", "1*2*3*4\r"),
        ("calc --start 1 --target 47 --ops 2 --buttons '+3 7'", "7+3", "+37"),
    ] {
        let stuck = Player::new(SIZES[1], command).keys(wrong).keys("\r1a");
        assert!(
            stuck.picture().contains("A dead end") && !stuck.site.controller.current().is_over()
        );
        let won = stuck.keys("r").keys(wrong).keys("ur").keys(right);
        let shared = won.site.view().summary.unwrap().to_share.unwrap();
        assert!(shared.contains("I won in 0:00, after 1 dead end"), "{shared}");
        assert!(won.site.controller.current().attempt.unranked().is_none());
        assert!(won.keys("\r").picture().contains("h hint"));
    }
}

#[test]
fn no_word_or_badge_of_the_counting_game_reads_as_one_of_its_numbers() {
    let shown = picture("lame --limit 10", "");
    assert!(picture("lame --limit 10 --first you", "h").contains("Try 1: take one number;"));
    assert!(shown.contains("Press 1 to take 2, or 2 to take 2 and 3."), "{shown}");
    assert!(!shown.contains("─ 1 ─") && !shown.contains("─ 2 ─"), "{shown}");
}

#[test]
fn today_the_game_to_continue_and_the_games_share_the_smallest_window() {
    let mut player = Player::new(SIZES[0], "");
    for command in ["guess", "make24", "calc --campaign --level 20", "lame --limit 20"] {
        player.site.visit(Address::play(command.parse().unwrap())).unwrap();
        player.site.handle(Action::Hint);
    }
    player.show();
    let player = player.keys("\x1b");
    let home = player.picture();
    for text in ["Today", "▸ Continue", "LameGame: Race to 20", "Bulls and Cows", "Scores"] {
        assert!(home.contains(text), "{text}:\n{home}");
    }
    assert_eq!(player.keys("→").site.view().tiles().count(), 4);
}

#[test]
fn j_and_k_move_through_the_home_screen_and_the_right_arrow_shows_the_ways_to_play() {
    for size in SIZES {
        for (keys, shown) in [
            ("", "▸ Today"),
            ("jj", "▸ LameGame"),
            ("jjk", "▸ Find my number"),
            ("↓↓↓↑", "▸ LameGame"),
            ("j\r", "Type a guess"),
            ("jj→", "▸ Race to 10"),
            ("jj→\x1b", "▸ LameGame"),
            ("jjjjjjj→\r", "Guess 1 of 8"),
        ] {
            let picture = Player::new(size, "").keys(keys).picture();
            assert!(picture.contains(shown), "{keys:?}:\n{picture}");
        }
    }
}

#[test]
fn no_screen_shows_a_login_name() {
    let mut player = Player::new(SIZES[2], "");
    let context = &mut player.site.context;
    context.settings.player = PlayerArgs::default();
    (context.host.login, context.host.is_login_chosen) = ("jsmith".to_owned(), false);
    player.show();
    let mut player = player.keys("tgy");
    let mut pictures = vec![player.picture()];
    player.site.context.flush(std::time::Duration::MAX);
    let tabs = ["", "/bests", "/boards", "/today", "/games", "/games?everyone"];
    let tabs = tabs.map(|tab| format!("scores{tab}"));
    for name in [None, Some("Bo".to_owned())] {
        player.site.context.settings.player.name = name;
        for page in ["", "today", "player"].into_iter().chain(tabs.iter().map(String::as_str)) {
            player.site.visit(page.parse().unwrap()).unwrap();
            player.show();
            pictures.push(player.picture());
        }
    }
    let all = pictures.concat();
    assert!(
        all.contains("You lose") && all.contains("No name") && !all.contains("jsmith"),
        "{all}"
    );
}

#[test]
fn the_estimator_offers_keypads_and_its_chart_marks_the_value_itself() {
    assert!(
        picture("difficulty?start=7&target=-30&ops=3", "b").contains("Turn 7 into -30 within 3")
    );
    let between = picture("difficulty?ops=17&target=5000&start=333", "");
    assert!(between.contains("Score by start (▲ 333)"), "{between}");
    let impossible = picture("difficulty?start=2&target=1001&ops=3&buttons=x2", "");
    assert!(
        impossible.contains("There is no chart") && impossible.contains("Bits say"),
        "{impossible}"
    );
}

#[test]
fn the_estimator_speaks_of_grades_and_bits_only_when_it_has_buttons() {
    let page = "difficulty?start=1&target=1000&ops=3";
    for keys in ["", "?"] {
        let shown = picture(page, keys).to_lowercase();
        assert!(shown.contains("hard") && !shown.contains("grade"), "{shown}");
        assert!(!shown.contains("bits") && !shown.contains("(easy)"), "{shown}");
    }
    assert!(picture(&format!("{page}&buttons=x10"), "").contains("Grade: easy"));
}

#[test]
fn other_pages() {
    let pages = [
        picture("guess --seed 42", "50\r20\r23\rvt→→"),
        picture("calc --level 1", "bgy"),
        picture("calc --level 1", "?"),
        picture("lame", ""),
        picture("guess?mode=fair", "↓1\r"),
        picture("difficulty", "1↓1000↓4↓x10 +9"),
    ];
    assert_snapshot!(pages.concat());
}

#[test]
fn the_board_shows_the_lean_only_in_the_review_and_when_asked() {
    // The range is 17 to 32, of which only 17 to 25 can hold the secret.
    let (playing, over) =
        (picture("guess --seed 42", "50\r"), picture("guess --seed 42", "50\rgy"));
    assert!(playing.contains("▓32") && over.contains("▓32"));
    assert!(!playing.contains('★') && over.contains("★23"));
    let without_trick = picture("guess --seed 42", "50\r30\rgyv");
    assert!(
        !without_trick.contains('╱')
            && !without_trick.contains("lean")
            && !without_trick.contains("mistake"),
        "{without_trick}"
    );
    assert!(without_trick.contains("(2) 16 numbers") && without_trick.contains("t tell the trick"));
    assert!(picture("guess --seed 42", "50\rgyvt").contains("╱32"));
    assert!(!picture("lame --limit 10", "").contains("7★"));
    assert!(picture("lame --limit 10", "gyv").contains("7★"));
}

#[test]
fn a_hint_is_marked_in_view_until_the_next_move() {
    for size in SIZES {
        for (command, keys, mark) in [
            ("guess --seed 18446744073709551615", "1\rh", "»87"),
            ("guess --seed 1 --max 1000000000", "h", "»"),
            ("lame --limit 1000 --max-take 100 --first you", "h", "»91"),
            ("calc --level 1", "h", "»x5"),
            (LARGEST_CALCULATOR, "h", "»"),
        ] {
            let player = Player::new(size, command).keys(keys);
            assert!(player.picture().contains(mark), "{command}:\n{}", player.picture());
            assert!(!player.keys("2\rb").picture().contains('»'), "{command}");
        }
    }
}

#[test]
fn the_whole_line_keeps_its_scale_and_its_place() {
    let scale = |keys| {
        let picture = picture("guess --seed 42 --max 1000", keys);
        let (y, row) = picture.lines().enumerate().find(|(_, row)| row.contains(" 800 ")).unwrap();
        (y, row.split_once("1000").unwrap().0.to_owned())
    };
    for keys in ["500\r", "500\r230\r", "500\r230\r1\r2\r"] {
        assert_eq!(scale(keys), scale(""));
    }
}

#[test]
fn a_calculators_letters_pass_over_the_commands_and_the_starts_of_its_labels() {
    let player = Player::new(SIZES[2], LARGEST_CALCULATOR);
    let letters: String = player.site.view().tiles().filter_map(|tile| tile.key).collect();
    assert_eq!(letters, "abcdefjkloptw");
    assert!(player.keys("l").picture().contains("Mirror does not work on -999999"));
}

#[test]
fn undo_and_restart_work_in_every_game() {
    for (command, first, second) in [
        ("guess --seed 42", "50\r", "20\r"),
        ("lame --limit 20 --seed 1", "1", "2"),
        ("calc --level 6", "a", "b"),
        ("make24 --numbers 1,2,3,4", "a+b", "c*d"),
    ] {
        let board = |keys: String| {
            format!("{:?}", Player::new(SIZES[0], command).keys(&keys).site.view().board)
        };
        assert_ne!(board(format!("{first}{second}")), board(first.to_owned()));
        assert_eq!(board(format!("{first}{second}u")), board(first.to_owned()));
        assert_eq!(board(format!("{first}{second}r")), board(String::new()));
    }
}

#[test]
fn undo_after_giving_up_takes_back_only_that() {
    assert!(picture("guess --seed 42", "50\rgyu").contains("Guess 2 of 5"));
}

#[test]
fn a_calculator_review_tells_best_from_fair_from_mistake() {
    let level = "calc --start 0 --target 4 --ops 4 --buttons '+1 +2 +9'";
    let review = Player::new(SIZES[2], level).keys("bacagyv").picture();
    for row in [
        "best    (1) +2 gives 2: 1 to go.",
        "fair    (2) +1 gives 3: a detour. Better: +2.",
        "mistake (3) +9 gives 12: no way leads on from there.",
        "fair    (4) +1 gives 13: no press could win by then.",
    ] {
        assert!(review.contains(row), "{row}:\n{review}");
    }
}

#[test]
fn a_click_on_a_label_of_the_number_line_guesses_that_number() {
    let mut player = Player::new(SIZES[1], "guess --seed 3 --max 1000");
    let picture = player.picture();
    let (y, row) = picture.lines().enumerate().find(|(_, row)| row.contains(" 400 ")).unwrap();
    player.input(&Input::Click { x: row.find("400").unwrap() as u16, y: y as u16 });
    assert!(player.picture().contains("Not 400."));
}

#[test]
fn a_field_is_edited_at_its_cursor() {
    let mut player = Player::new(SIZES[1], "difficulty").keys("↓↓↓123←←9");
    assert!(player.picture().contains("Buttons  1923"));
    player.input(&Input::Home);
    player.input(&Input::Delete);
    assert!(player.keys("→0").picture().contains("Buttons  9023"));
}

#[test]
fn a_dial_steps_to_round_numbers_and_typing_starts_a_new_one() {
    let shown = |keys: &str| {
        let picture = picture("difficulty", keys);
        picture.split(['‹', '›']).skip(1).step_by(2).map(str::trim).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(shown("→↓→↓→"), "11 55 4");
    assert_eq!(shown("-7←↓123←↓←←←←"), "-8 120 1");
    assert_eq!(shown("↓↓↓+1↑↑→"), "10 51 3");
}

#[test]
fn a_refusal_on_the_board_names_the_key_for_help() {
    assert!(picture("guess", "5.5\r").contains("from 1 to 100, or press ?."));
    assert!(picture("guess", "??").contains("Guess 1 of 5"));
}

#[test]
fn the_docs_show_a_review_as_it_is() {
    let shown = picture("lame --limit 10 --first you --seed 1", "2111v→");
    assert!(include_str!("../../../docs/games.md").contains(&shown), "they should show:\n{shown}");
}

#[test]
fn every_preset_and_every_variant_of_a_form_starts_as_it_is() {
    for game in GAMES {
        let mut site = Player::new(SIZES[2], "").site;
        for preset in game.listings.iter().flat_map(|listing| listing.presets) {
            site.visit(Address::play(game.info.command(preset.flags))).unwrap();
        }
        for variant in game.variants {
            let form = GameCommand::bare(game.info.name).with("play", variant.label);
            site.visit(Address::Options(form)).unwrap();
            assert_eq!(site.view().fields()[0].value, variant.label);
            site.handle(Action::Submit);
            match site.address() {
                // Without a path, this is the bare command.
                Address::Ways(_) => assert_eq!(variant.label, "Level file"),
                page => assert!(matches!(page, Address::Play { .. }), "{}", variant.label),
            }
        }
    }
}

fn any_input() -> impl Strategy<Value = Input> {
    let named = vec![
        Input::Key(Key::Esc),
        Input::Key(Key::Left),
        Input::Key(Key::Right),
        Input::Up,
        Input::Down,
        Input::Tab { forward: true },
        Input::Tab { forward: false },
        Input::Page { down: true },
        Input::Wheel { down: true },
        Input::Wheel { down: false },
        Input::Backspace,
        Input::Delete,
        Input::Home,
        Input::End,
        Input::ClearLine,
    ];
    let characters: Vec<_> = "1122345690aabbcdefhhnurgyytvvs?-+*/(=, Xé数".chars().collect();
    prop_oneof![
        8 => prop::sample::select(characters).prop_map(|c| Input::Key(Key::Char(c))),
        3 => Just(Input::Key(Key::Enter)),
        5 => prop::sample::select(named),
        4 => (0..100_u16, 0..30_u16).prop_map(|(x, y)| Input::Click { x, y }),
        1 => r"[0-9]{1,12}|[^/]{0,60}".prop_map(Input::Paste),
    ]
}

fn any_size() -> impl Strategy<Value = (u16, u16)> {
    prop_oneof![1 => (0..45_u16, 0..14_u16), 4 => (40..90_u16, 12..26_u16), 2 => (40..220_u16, 12..70_u16)]
}

proptest! {
    #![proptest_config(seeded_cases(300))]

    #[test]
    fn no_input_causes_a_panic_or_pushes_anything_out_of_the_window_and_every_game_resumes(
        command in prop::sample::select(vec![
            "",
            "",
            "guess --max 2",
            "guess --mode high-low --guesses 100",
            "guess --max 101 --mode fair",
            "guess --max 1000000000 --hints 900000000,1",
            "guess --max 5000 --mode blind --guesses 1",
            "lame",
            "lame --limit 1 --last-loses",
            "lame --limit 7 --opponent friend",
            "lame --limit 21 --max-take 3 --last-loses --opponent casual",
            "lame --limit 1000000 --max-take 100",
            "calc --level 49",
            "calc",
            "calc --campaign",
            "lame --trials",
            "make24",
            "difficulty",
            "scores",
            "today",
            "make24 --date 2026-12-20",
            "countdown --seed 1 --clock",
            "guess --mode digits",
            "lame --limit 30 --takes 1,4,11",
            "lame --trial 20",
            "countdown --numbers 1000,999,998,997,2 --target 5",
            "make24 --numbers 11,12,13,13",
            "lame --trial 12",
            "calc --start 5 --target 5 --ops 1 --buttons +1",
            LARGEST_CALCULATOR,
        ]),
        size in any_size(),
        steps in prop::collection::vec((any_input(), prop::option::weighted(0.1, any_size())), 0..60),
    ) {
        let mut player = Player::new(size, command);
        player.site.context.settings.player.no_save = false;
        for (input, size) in steps {
            if let Some((width, height)) = size {
                player.buffer.resize(Rect::new(0, 0, width, height));
                player.draw();
            }
            player.input(&input);
            let (area, (width, height)) = (player.buffer.area, player.window.drawn_size());
            if area.width >= 40 && area.height >= 12 {
                prop_assert_eq!((width, height), (area.width.into(), area.height.into()), "\n{}", player.picture());
            }
        }
        let address = player.site.address().clone();
        prop_assert_eq!(address.to_string().parse::<Address>().unwrap(), address.clone());
        if let Address::Play { id: Some(_), .. } = address
            && player.site.controller.current().is_saved
            && player.site.controller.current().is_begun()
        {
            player.site.context.flush(std::time::Duration::MAX);
            let mut again = site(&player.folder, false, 2);
            again.context.settings = player.site.context.settings.clone();
            again.visit(address.clone()).unwrap();
            let attempts = [&again, &player.site].map(|site| {
                let attempt = &site.controller.current().attempt;
                (site.address(), attempt.puzzle.title(), attempt.puzzle.seed, joined(&attempt.events, " "))
            });
            prop_assert_eq!(&attempts[0], &attempts[1]);
        }
    }
}
