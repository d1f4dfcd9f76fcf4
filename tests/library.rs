//! The public library, given the ends of every type that it takes.

use std::num::NonZeroU64;

use numgames::rules::calculator::{Level, Solver};
use numgames::rules::countdown::Round;
use numgames::rules::counting::{Ending, Rules};
use numgames::rules::formula::Goal;
use numgames::rules::make24::Hand;
use numgames::rules::range;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const EDGES: [u32; 10] = [0, 1, 2, 3, 15, 50, 100, 1 << 31, u32::MAX - 1, u32::MAX];

const LABEL: &str = r"(\+|-|x-?|/-?|x\^|\[\+\]|Cut||(0|1|000000|999999)=>)(0|1|2|7|000000|999998|999999)|\+/-|<<|Reverse|SUM|<Shift|Shift>|Sort[<>]|Mirror|Inv10|Store";

fn edge_pairs() -> impl Iterator<Item = (u32, u32)> {
    EDGES.into_iter().flat_map(|a| EDGES.map(|b| (a, b)))
}

fn goal(start: i64, target: i64, ops: u64) -> Goal {
    Goal { start, target, ops: NonZeroU64::new(ops).unwrap() }
}

#[test]
fn a_range_holds_its_secret_and_is_cut_to_fit_or_is_refused() {
    for (secret, max) in edge_pairs() {
        for (width, offset) in edge_pairs() {
            let low = i64::from(secret) - i64::from(offset);
            let expected = ((1..=max).contains(&secret) && offset <= width)
                .then(|| low.max(1) as u32..=(low + i64::from(width)).min(max.into()) as u32);
            assert_eq!(range::find(secret, width, offset, max), expected);
        }
    }
}

#[test]
fn any_counting_game_is_refused_or_has_a_legal_strategy() {
    for (limit, max_take) in edge_pairs() {
        for ending in [Ending::LastWins, Ending::LastLoses] {
            let rules = Rules::new(limit, max_take, ending);
            assert_eq!(rules.is_none(), limit == 0 || max_take == 0 || max_take == u32::MAX);
            let Some(rules) = rules else { continue };
            let first_key = rules.key_numbers().next();
            assert_eq!(rules.starter_wins(), first_key.is_some_and(|key| key <= max_take));
            assert!(rules.key_numbers().take(3).all(|key| rules.winning_take(key).is_none()));
            for count in EDGES {
                let most = max_take.min(limit.saturating_sub(count));
                assert!(rules.winning_take(count).is_none_or(|take| (1..=most).contains(&take)));
            }
        }
    }
}

#[test]
fn every_hand_has_both_a_solution_and_a_grade_or_neither() {
    let cards = || (0..=14).chain([u8::MAX]);
    let pairs = || cards().flat_map(|a| cards().map(move |b| [a, b]));
    let all = pairs().flat_map(|[a, b]| pairs().map(move |[c, d]| [a, b, c, d]));
    let hands: Vec<_> = all.filter(|cards| cards.is_sorted()).filter_map(Hand::new).collect();
    assert_eq!(hands.len(), 1820);
    for hand in hands {
        assert_eq!(hand.solution().is_some(), hand.grade().is_some(), "{hand}");
    }
}

#[test]
fn a_round_of_extreme_numbers_is_refused_or_is_solved_or_has_a_nearest_number() {
    for tiles in [&[][..], &[0], &[1001], &[u64::MAX], &[1; 7]] {
        assert_eq!(Round::new(tiles, 1), None);
    }
    for target in [0, 1_000_000, u64::MAX] {
        assert_eq!(Round::new(&[1], target), None);
    }
    for (tiles, target, nearest) in
        [(&[1][..], 999_999, 1), (&[1000; 6], 1, 1), (&[1000; 6], 999_999, 999_999)]
    {
        let round = Round::new(tiles, target).unwrap();
        assert_eq!(round.nearest(), nearest);
        assert_eq!(round.solution().is_some(), nearest == target);
        assert_eq!(round.grade(), None);
    }
}

#[test]
fn a_refused_level_says_why() {
    for (goal, buttons, portal, cause) in [
        (goal(i64::MIN, 0, 1), "+1", None, "the start must fit"),
        (goal(0, i64::MAX, 1), "+1", None, "the target must fit"),
        (goal(0, 1, u64::MAX), "+1", None, "at most 1000000"),
        (goal(0, 1, 1), "", None, "1 to 12 buttons"),
        (goal(0, 1, 1), "Revrse", None, "did you mean Reverse?"),
        (goal(0, 1, 1), "+1", Some("4294967295to0"), "a portal names"),
    ] {
        let error = Level::parse(goal, buttons, portal).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_search_that_gives_up_names_its_limit() {
    let level = Level::parse(goal(2, 999_983, 1000), "+2 x2 -3 +/- 8 Store", None).unwrap();
    for (limit, words) in [(0, "0"), (500_000, "500000"), (usize::MAX, "10 million")] {
        let error = Solver::limited_to(limit).solve(&level).unwrap_err().to_string();
        assert!(error.contains(&format!("its limit of {words} positions")), "{error}");
    }
}

fn display() -> impl Strategy<Value = i64> {
    prop_oneof![Just(-999_999), Just(999_999), -20..20_i64, -999_999..=999_999_i64]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_goal_has_a_finite_score(start: i64, target: i64, ops in 1..=u64::MAX) {
        prop_assert!((0.0..f64::INFINITY).contains(&goal(start, target, ops).score()));
    }

    #[test]
    fn any_text_gives_a_level_or_a_reason(
        buttons in r"[-+x*/^=><\[\]()0-9−→×²_a ,]{0,12}|\PC{0,12}",
        portal in prop::option::of(r"[0-9]{1,11}(to|->)[0-9]|\PC{0,5}"),
    ) {
        match Level::parse(goal(1, 1, 1), &buttons, portal.as_deref()) {
            Ok(level) => prop_assert!(Solver::default().solve(&level)?.unwrap().labels().is_empty()),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }

    #[test]
    fn a_level_of_extreme_buttons_is_solved_within_its_ops_or_not_at_all(
        start in display(),
        target in display(),
        ops in prop_oneof![1..6_u64, Just(1_000_000)],
        labels in prop::collection::btree_set(LABEL, 1..=12),
        portal in prop::option::weighted(0.2, "2to1|6to[15]"),
    ) {
        let buttons = Vec::from_iter(labels).join(" ");
        if let Ok(level) = Level::parse(goal(start, target, ops), &buttons, portal.as_deref())
            && let Ok(Some(solution)) = Solver::limited_to(5000).solve(&level)
        {
            prop_assert!(solution.labels().len() as u64 <= ops && solution.ways().count() > 0);
            prop_assert_eq!(solution.grade().is_none(), solution.ways().is_capped());
            prop_assert!(solution.bits().is_none_or(|bits| bits >= 0.0));
        }
    }
}
