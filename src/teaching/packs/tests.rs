//! Tests of packs and their codes that need real games.

use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::engine::{
    Address, Choice, Context, Flags, Genre, Hint, Outcome, Pack, PackFile, PackLine,
};
use crate::error::{Error, Result};
use crate::games::GAMES;
use crate::rules::{Grade, Limits, seeded_cases};
use crate::teaching::hand_in::{CodeFault, encode};
use crate::teaching::{Code, CodeChecker, HandIn, Inbox, Submissions};

const PACK: &str = "make24 --numbers '1 2 3 4'\ncalc --start 0 --target 999 --ops 999 --buttons +1\n\
                    lame --limit 4 --first you\nguess --seed 7";
const ATTEMPTS: &str = "1 12 1x2 2x3 6x4\n2 5 +1 undo:1 hint +1\n3 4g 2\n4 9s 50 15";

fn checker() -> CodeChecker {
    CodeChecker::new(&parse("", PACK, &mut Context::default()).unwrap(), &Limits::default())
        .unwrap()
}

fn code(checker: &CodeChecker, attempts: &str) -> String {
    encode(&format!("{} Ann\n{attempts}", checker.pack.assignment().unwrap().code_id))
}

fn check(checker: &CodeChecker, code: &str) -> Result<HandIn, CodeFault> {
    checker.check(&Code::read(code)?)
}

fn inbox_with(checker: &CodeChecker, text: &str) -> Inbox {
    let mut inbox = Inbox::new([checker.pack.assignment().unwrap().code_id]);
    inbox.collect("", text.as_bytes());
    inbox
}

/// Opens an address as a browser would, with no pack known yet.
fn follow(link: &str) -> Result<Arc<Pack>> {
    let Address::Map(command) = link.parse()? else { return Err(Error::NotFound("pack")) };
    match choose(&command, None, &mut Context::default())? {
        Choice::Pack(pack) => Ok(pack),
        Choice::Puzzle(_) => Err(Error::NotFound("pack")),
    }
}

#[test]
fn a_link_that_is_cut_anywhere_opens_nothing_and_says_why() {
    let pack = parse("", &format!("{PACK} # The end."), &mut Context::default()).unwrap();
    let link = pack.assignment().unwrap().file.link().to_string();
    assert_eq!(follow(&link).unwrap().kind, pack.kind);
    assert!(link.ends_with(char::is_alphanumeric), "{link}");
    for length in "/map/pack".len()..link.len() {
        let error = follow(&link[..length]).err().map(|error| error.to_string());
        assert!(error.is_some_and(|it| it.contains("cut short")), "{}", &link[..length]);
    }
}

#[test]
fn a_link_without_a_checksum_opens() {
    let pack = follow("/map/pack?text=Title%3A+Week+3%0Aguess+--seed+7%0Amake24+--seed+1").unwrap();
    assert_eq!((&*pack.title, pack.len), ("Week 3", 2));
}

#[test]
fn commands_and_tables_are_told_apart_whatever_their_names_hold() {
    for (text, names) in [
        ("guess\t--seed\t7\t# a\nlame --limit 4 --first you\t", ["a", ""]),
        ("guess # a; b\nmake24#c, d", ["a; b", "c, d"]),
        ("make24 --numbers 1;2;3;4\nguess\t#\tstart;target;ops", ["", "start;target;ops"]),
        ("name,start,target,ops,buttons\nGuess #1,1,2,1,+1\nb,1,3,1,+2", ["Guess #1", "b"]),
        ("Countdown\nname;numbers\nSpring Q1 - a;1 2 3 4\nb;3 3 8 8", ["Spring Q1 - a", "b"]),
    ] {
        let pack = parse("", text, &mut Context::default()).unwrap();
        assert_eq!(pack.items().map(|item| item.name).collect::<Vec<_>>(), names);
    }
    let stray = parse("", "Hello, class\nguess", &mut Context::default());
    assert!(stray.is_err_and(|error| error.to_string().contains("line 1")));
}

/// Generates text that a teacher may type, rich in what means something in a pack, a table or a
/// link.
fn typed_text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        r"\PC{0,4}",
        r#"[ \t,;|#:"'{\[%&=+.\\\u{2028}-]"#,
        "Spring Q1 - homework|NGQ1-AB|-NGQZ|start,target,ops|numbers|numgames guess|No hints|Run: 1",
    ];
    prop::collection::vec(piece, 0..5).prop_map(|pieces| tidy(&pieces.concat()))
}

#[test]
fn a_code_reads_back_as_itself_and_its_moves_alone_decide_the_result() {
    let checker = checker();
    let hand_in = check(&checker, &code(&checker, ATTEMPTS)).unwrap();
    assert_eq!(hand_in.code(checker.pack.assignment().unwrap()), code(&checker, ATTEMPTS));
    assert_eq!(
        hand_in.records.iter().map(|it| it.mark()).collect::<Vec<_>>(),
        ["✓", "…*", "✗", "✓*"]
    );

    let fault = |attempts: &str| check(&checker, &code(&checker, attempts)).err();
    let illegal = |number| Some(CodeFault::Illegal("Ann".to_owned(), number));
    assert_eq!(fault("1 1 8x3"), illegal(1));
    assert_eq!(fault("2 1 x2 undo:1 +1"), illegal(2));
    assert_eq!(fault("4 1 15 16"), illegal(4));
    assert_eq!(
        [fault("5 1 1"), fault("0 1 1")],
        [Some(CodeFault::Damaged), Some(CodeFault::Damaged)]
    );
    assert_eq!(fault(&format!("2 1{}", " hint".repeat(30_000))), Some(CodeFault::TooLong));
    let dithering = format!("2 1{}{}", " +1".repeat(990), " +1 undo:1".repeat(600));
    assert_eq!(fault(&dithering), Some(CodeFault::TooLong));
}

#[test]
fn a_code_that_is_cut_short_names_its_player_if_that_part_is_left() {
    let checker = checker();
    let sound = code(&checker, ATTEMPTS);
    let fault = |length: usize| {
        inbox_with(&checker, &format!("{}THANKS1", &sound[..length])).faults.concat()
    };
    assert!(fault(sound.len() - 22).contains("missing; it seems to be that of Ann; see"));
    assert!(fault(12).contains("missing; see"));
}

#[test]
fn every_puzzle_that_a_maker_draws_is_won_by_following_the_hints() {
    let context = &mut Context::default();
    for (&game, grade) in GAMES.iter().flat_map(|game| Grade::ALL.map(|grade| (game, grade))) {
        let (request, mut drawn) =
            (DrawRequest { game, grade: Some(grade), settings: Flags::default() }, Vec::new());
        let count = if game.info.genre == Genre::Secret { 200 } else { 5 };
        assert_eq!(draw(&request, count, &mut drawn, context).unwrap().len(), count);
        for puzzle in drawn {
            let mut game = puzzle.params.start(puzzle.seed, &context.limits).unwrap();
            while game.outcome().is_none() {
                let Hint::Try { best, .. } = game.hint(&context.limits) else { panic!("{puzzle}") };
                game.play(&best.chosen).unwrap();
                game.reply();
            }
            assert_eq!(game.outcome(), Some(Outcome::Won), "{}", puzzle.exact_command());
        }
    }
}

proptest! {
    #![proptest_config(seeded_cases(1000))]

    #[test]
    fn a_damaged_code_is_never_read_and_never_passed_over(
        changes in prop::collection::vec((any::<prop::sample::Index>(), 0..3_usize, "[A-Z2-7]{0,2}"), 1..3),
    ) {
        let checker = checker();
        let sound = code(&checker, ATTEMPTS);
        let mut damaged = sound.clone();
        for (at, length, new) in changes {
            let at = at.index(damaged.len());
            damaged.replace_range(at..damaged.len().min(at + length), &new);
        }
        // With both of its marks gone, it is no longer a code.
        prop_assume!(!damaged.contains(&sound) && (damaged.contains("NGQ1-") || damaged.contains("-NGQZ")));
        let inbox = inbox_with(&checker, &damaged);
        prop_assert!(inbox.codes.is_empty() && !inbox.faults.is_empty());
    }

    #[test]
    fn no_text_in_a_sound_code_causes_a_panic(
        attempts in r"([0-5] [0-9]{1,11}s?g?( (1x2|2x3|6x4|\+1|[0-2]|15|50|hint|restart|undo:[0-9]{1,20}|é|1/0)){0,8}\n){0,4}",
    ) {
        let mut checker = checker();
        let inbox = inbox_with(&checker, &code(&checker, attempts.trim_end()));
        prop_assert_eq!(inbox.codes.len(), 1);
        let mut submissions = Submissions::default();
        let players = usize::from(submissions.add(&inbox.codes[0].1, &checker).is_ok());
        let rows = submissions.rows(&Default::default(), &checker.pack);
        let hand_ins: Vec<_> = rows.into_iter().map(|row| row.hand_in).collect();
        prop_assert_eq!(checker.results(hand_ins.clone()).players.len(), players);
        let rows = hand_ins.into_iter().flat_map(|player| checker.rows(player));
        prop_assert_eq!(rows.count(), 4 * players);
    }

    #[test]
    fn any_title_chapter_and_name_survive_the_pack_file_and_the_link(
        (title, chapter, name) in (typed_text(), typed_text(), typed_text()),
    ) {
        let title = if title.is_empty() { UNTITLED.to_owned() } else { title };
        let command = "guess --hints 9,3 --seed 1".parse().unwrap();
        let lines = vec![PackLine { chapter, name, command }];
        let file = PackFile { allows_help: false, lines, ..PackFile::new(&title) };
        let saved = parse("", &file.to_string(), &mut Context::default()).unwrap();
        prop_assert_eq!(&saved.assignment().unwrap().file, &file);
        prop_assert_eq!(&follow(&file.link().to_string()).unwrap().kind, &saved.kind);
    }
}
