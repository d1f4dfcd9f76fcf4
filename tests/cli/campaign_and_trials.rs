//! The campaign and the trials, through pipes. Their maps are tested in `screen.rs`.

use crate::support::{Sandbox, assert_refused, json, lines_starting, output};

const CAMPAIGN: &str = include_str!("../../src/games/calc/campaign.csv");

#[test]
fn the_campaign_is_clean_and_each_chapter_rises_from_a_tutorial_on_a_new_button() {
    let levels = json(&output("difficulty --file - --lint --format json", CAMPAIGN));
    let title = |level: &serde_json::Value| {
        level["name"].as_str().unwrap().rsplit_once(' ').unwrap().0.to_owned()
    };
    let mut taught = Vec::new();
    for chapter in levels[..99].chunk_by(|a, b| title(a) == title(b)) {
        assert!(chapter.is_sorted_by_key(|level| level["bits"].as_f64()), "{}", chapter[0]);
        assert!(
            chapter[0]["buttons"].as_array().unwrap().len() <= 2
                && chapter[0]["ops"].as_u64() <= Some(3)
        );
        let labels = chapter.iter().flat_map(|level| level["buttons"].as_array().unwrap());
        let mut kinds: Vec<_> =
            labels.map(|label| label.as_str().unwrap().replace(char::is_numeric, "")).collect();
        kinds.extend(chapter[0]["portal"].as_str().map(|_| "portal".to_owned()));
        kinds.retain(|kind| !taught.contains(kind));
        kinds.sort();
        kinds.dedup();
        assert!((1..=2).contains(&kinds.len()), "{kinds:?}");
        taught.extend(kinds);
    }
    assert_eq!(
        taught.join(" "),
        "+ x - / <<  => +/- x^ Reverse SUM <Shift Shift> Mirror [+] Store Inv Sort< Sort> Cut portal"
    );
}

#[test]
fn each_late_level_has_one_solution_a_decoy_and_an_idea() {
    let levels = json(&output("difficulty --file - --format json", CAMPAIGN));
    assert_eq!(levels.len(), 139);
    for level in &levels[99..] {
        let has = |field| level[field].as_str().is_some_and(|text: &str| !text.is_empty());
        assert!(level["ways"] == 1 && has("decoys") && has("idea"), "{level}");
    }
    assert!(levels[99..].chunks(5).all(|chapter| chapter[4]["ops"] == 8));
}

#[test]
fn the_campaign_goes_on_from_its_first_unsolved_level_to_its_last() {
    let sandbox = Sandbox::new();
    let (count, mut explained) = (CAMPAIGN.lines().count() - 1, 0);
    for number in 1..=count {
        let played = sandbox.follow_hints("calc --campaign");
        assert!(played.starts_with(&format!("Campaign, level {number} of {count}: ")), "{played}");
        assert_eq!(lines_starting(&played, "You win").len(), 1, "{played}");
        explained += lines_starting(&played, "New! ").len();
    }
    // The notes explain twenty kinds of button, Recall, the portal, and the second digit of Digits
    // 1.
    assert_eq!(explained, 23);
    assert!(sandbox.run("calc --campaign --level 7", "").ok().starts_with("Campaign, level 7 "));
    assert!(sandbox.run("calc", "").ok().starts_with("Calculator, ladder level 1\n"));
    assert_refused("calc --campaign --level 1000", "no level 1000");
}

#[test]
fn following_the_hints_wins_every_trial_in_turn() {
    let sandbox = Sandbox::new();
    let mut passes = 0;
    for number in 1..=20 {
        let played = sandbox.follow_hints("lame --trials");
        assert!(played.starts_with(&format!("LameGame, trial {number} of 20")), "{played}");
        assert!(
            played.contains("divided by") == (number <= 12) && !played.contains("No move wins"),
            "{played}"
        );
        assert_eq!(lines_starting(&played, "You win").len(), 1, "{played}");
        passes += lines_starting(&played, "You let the computer start").len();
    }
    assert_eq!(passes, 6);
    assert_refused("lame --trials --limit 10", "cannot be used with");
}

#[test]
fn only_a_trials_first_turn_can_be_passed_and_the_review_blames_a_wrong_choice() {
    let lost = output("lame --trial 1 --review", "pass\n0\n1\n1\n1\n");
    assert!(
        lost.contains("Type how many") && lost.contains("threw the win away by going second"),
        "{lost}"
    );
    let lost = output("lame --trial 3 --review", "1\n1\n1\n1\n");
    assert!(lost.contains("threw the win away by going first"), "{lost}");
    assert!(output("lame --limit 9", "0\n").contains("Type how many"));
}
