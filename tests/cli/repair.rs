//! `difficulty --file --fix`.

use std::fs;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Sandbox, assert_refused, json, run};

const FIX: &str = "difficulty --file - --fix";
const IN_PLACE: &str = "difficulty --file levels.csv --fix --in-place";
const ONE_LEVEL: &str = "start,target,ops,buttons\n1,8,{ops},x2\n";

fn files_in(sandbox: &Sandbox) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path("")).unwrap();
    let mut names: Vec<_> = entries.flat_map(|it| it.unwrap().file_name().into_string()).collect();
    names.sort();
    names
}

/// Returns a file before and after its repair. In the template, `{ops}` and `{target}` mark the
/// cells that are repaired.
fn before_and_after(template: &str) -> [String; 2] {
    [("5", ""), ("3", "102")]
        .map(|(ops, target)| template.replace("{ops}", ops).replace("{target}", target))
}

#[test]
fn only_what_has_one_right_answer_is_changed_and_the_rest_is_named() {
    let rows = [
        ("name,start,target,ops,buttons,notes", ""),
        ("Sound,1,9,2,x3,\"keep, me\"", ""),
        ("Roomy,1,8,5,x2,a", "Roomy,1,8,3,x2,a"),
        ("Open,2,200,,x10,b", "Open,2,200,2,x10,b"),
        ("Aimless,12,,3,x2 Reverse +3,c", "Aimless,12,102,3,x2 Reverse +3,c"),
        ("Slip,1,2,1,Miror,d", ""),
        ("Spelt,1,2,one,+1,e", ""),
        ("Tight,1,16,3,x2,f", ""),
        ("Odd,2,7,,x2,g", ""),
        ("Blank,2,,,x2,h", ""),
        ("Extra,1,4,2,x2 -9,i", ""),
    ];
    let file: String = rows.iter().map(|(old, _)| format!("{old}\n")).collect();
    let line = |(old, new): &(&str, &str)| format!("{}\n", if new.is_empty() { old } else { new });
    let fixed = run(FIX, &file);
    assert_eq!((fixed.status, &fixed.stdout), (2, &rows.iter().map(line).collect::<String>()));
    assert_snapshot!(fixed.stderr);
    assert_eq!(run(FIX, &fixed.stdout).stdout, fixed.stdout);
}

#[test]
fn the_exit_status_tells_what_is_left() {
    for (row, flags, status) in [
        ("1,8,5,x2", "", 0),
        ("1,4,2,x2 -9", "", 0),
        ("1,4,2,x2 -9", "--lint", 1),
        ("1,7,3,x2", "", 1),
        ("1,x,3,x2", "", 2),
    ] {
        let fixed = run(&format!("{FIX} {flags}"), format!("start,target,ops,buttons\n{row}\n"));
        assert_eq!(fixed.status, status, "{row}: {}", fixed.stderr);
    }
    assert_refused("difficulty --file - --fix --in-place", "not stdin");
    assert_refused("difficulty --file - --fix --format json", "in its own format");
}

#[test]
fn a_row_that_may_be_misread_is_left_as_it_is() {
    let aliased = r#"[{"start": 1, "target": 4, "ops": 2, "buttons": "x2"},
                      {"start": 1, "goalValue": 16, "ops": 3, "buttons": "x2 +3"}]"#;
    for (file, cause) in [
        ("start,target,ops,buttons,\n1,8,5,x2,+7\n", "without column 5"),
        ("start,target,ops,buttons,digits\n1,4,5,x2,8\n", "without \"digits\""),
        ("start,target,ops,buttons\n1,2001,9,\"+1,000\"\n", "may be misread"),
        ("start,target,ops,buttons,decoys\n1,8,3,x2 +7,+7\n", "needs the decoy +7"),
        (aliased, "without \"goalValue\""),
    ] {
        let fixed = run(FIX, file);
        assert_eq!((fixed.status, &*fixed.stdout), (1, file));
        assert!(fixed.stderr.contains(cause), "{}", fixed.stderr);
    }
}

#[test]
fn a_file_comes_back_byte_for_byte_but_for_its_repairs() {
    let tables = [
        "\u{feff}Pack für Zoë\r\n\r\nMoves;GOAL;Notiz;Start;Buttons\r\n{ops};8;\"a;\r\n\"\"b\"\"\";1;×2\r\n;;;;\r\n3;{target};;12;x2 Reverse +3",
        "start\ttarget\tops\tbuttons\r 1 \t8\t {ops} \t'x2\r12\t\"{target}\"\t3\tx2 Reverse +3\r",
        "\"start\", \"target\", \"ops\", \"Button 1\", \"Button 2\"\n\"1\", \"8\", \"{ops}\", \"x2\", \"\"\n",
        "{\"title\": \"é\", \"levels\": [\n\t{\"Goal\": 8, \"x\": {\"Moves\": 1.50}, \"Moves\" : {ops}, \"start\": 1, \"keys\": [\"x2\"]},\n\t{\"Goal\": \"{target}\", \"Moves\": 3, \"start\": 12, \"keys\": \"x2 Reverse +3\"}\n]}",
        "{\"b\": {\"start\": 1, \"target\": 8, \"ops\": {ops}, \"buttons\": \"x2\", \"id\": 123456789012345678901234567890}}\n",
    ];
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| encoding_rs::WINDOWS_1252.encode(text.trim_start_matches('\u{feff}')).0.into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    let sandbox = Sandbox::new();
    for [before, after] in tables.map(before_and_after) {
        for encode in encodings {
            sandbox.write("levels", encode(&before));
            for reports_write in [true, false] {
                let fixed = sandbox.run("difficulty --file levels --fix --in-place", "");
                assert_eq!((fixed.status, &*fixed.stdout), (0, ""), "{}", fixed.stderr);
                assert_eq!(fixed.stderr.contains("wrote"), reports_write, "{}", fixed.stderr);
                assert!(fs::read(sandbox.path("levels")).unwrap() == encode(&after), "{before}");
            }
        }
    }
}

#[test]
fn json_gets_a_field_that_is_null_or_missing_under_the_files_own_key() {
    let level = |moves: Value| json!({"start": 1, "goal": 8, "keys": "x2", "moves": moves});
    let lacking = json!({"start": 1, "goal": 8, "keys": "x2"});
    let fixed = run(FIX, json!([level(Value::Null), lacking]).to_string());
    assert_eq!(json(&fixed.stdout), [level(3.into()), level(3.into())]);
}

#[cfg(unix)]
#[test]
fn in_place_keeps_a_link_and_the_permissions_and_leaves_nothing_behind() {
    use std::fs::Permissions;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::new();
    let [before, after] = before_and_after(ONE_LEVEL);
    sandbox.write("real.csv", &before);
    symlink("real.csv", sandbox.path("link.csv")).unwrap();
    for (mode, status, text) in [(0o440, 1, before), (0o640, 0, after)] {
        fs::set_permissions(sandbox.path("real.csv"), Permissions::from_mode(mode)).unwrap();
        assert_eq!(sandbox.run("difficulty --file link.csv --fix --in-place", "").status, status);
        assert_eq!(fs::read_to_string(sandbox.path("real.csv")).unwrap(), text);
        assert_eq!(sandbox.path("real.csv").metadata().unwrap().permissions().mode() & 0o777, mode);
    }
    assert!(sandbox.path("link.csv").is_symlink());
    assert_eq!(files_in(&sandbox), ["link.csv", "real.csv"]);
}

#[test]
fn in_place_never_overwrites_a_save_that_is_made_while_it_runs() {
    use std::io::Read;
    use std::process::Stdio;

    // The notes on so many rows overfill a pipe, so the run cannot end until they are read.
    let before = format!("start,target,ops,buttons\n{}", "1,8,5,x2\n".repeat(20_000));
    let saved = format!("{before}1,9,2,x3\n");
    let sandbox = Sandbox::new();
    sandbox.write("levels.csv", &before);
    let mut child = sandbox.command(IN_PLACE).stderr(Stdio::piped()).spawn().unwrap();
    child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    sandbox.write("levels.csv", &saved);
    let output = child.wait_with_output().unwrap();
    assert!(fs::read_to_string(sandbox.path("levels.csv")).unwrap() == saved);
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stderr.ends_with(b"that version stays; run this again\n"));
    assert_eq!(files_in(&sandbox), ["levels.csv"]);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_costs_nothing_and_the_next_removes_the_draft_of_a_killed_run() {
    let sandbox = Sandbox::new();
    let [before, after] = before_and_after(ONE_LEVEL);
    sandbox.write("levels.csv", &before);
    // Every write then fails, as on a full disk.
    let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {IN_PLACE}");
    let failed = sandbox.program("sh").args(["-c", &script, crate::support::BINARY]).output();
    assert_eq!(failed.unwrap().status.code(), Some(1));
    assert_eq!(fs::read_to_string(sandbox.path("levels.csv")).unwrap(), before);
    assert_eq!(files_in(&sandbox), ["levels.csv"]);

    sandbox.write("levels.csv.numgames-killed.tmp", &after[..9]);
    sandbox.write("levels.csv.numgames-other.tmp", "the only copy of something");
    assert_eq!(sandbox.run(IN_PLACE, "").status, 0);
    assert_eq!(fs::read_to_string(sandbox.path("levels.csv")).unwrap(), after);
    assert_eq!(files_in(&sandbox), ["levels.csv", "levels.csv.numgames-other.tmp"]);
}

/// Root may write anything, so under root the file is an author's and a colleague repairs it.
/// Anyone else can only repair a file of their own.
#[cfg(unix)]
#[test]
fn in_a_shared_folder_a_file_keeps_its_owner_and_group_and_needs_permission_to_write() {
    use std::fs::Permissions;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    use std::os::unix::process::CommandExt;

    use crate::support::{BINARY, run_command};

    let (author, colleague, team) = (60_001, 60_002, 60_003);
    let is_root = rustix::process::geteuid().is_root();
    // The colleague may be unable to reach the folder in which the program was built.
    let bin = Sandbox::new();
    assert!(bin.program("cp").args([BINARY, "."]).status().unwrap().success());
    fs::set_permissions(bin.path(""), Permissions::from_mode(0o755)).unwrap();

    let [before, after] = before_and_after(ONE_LEVEL);
    for (mode, status, text) in [(0o446, 1, before.clone()), (0o660, 0, after)] {
        let sandbox = Sandbox::new();
        let path = sandbox.path("levels.csv");
        sandbox.write("levels.csv", &before);
        fs::set_permissions(sandbox.path(""), Permissions::from_mode(0o777)).unwrap();
        fs::set_permissions(&path, Permissions::from_mode(mode)).unwrap();
        let mut command = sandbox.program(bin.path("numgames"));
        command.args(IN_PLACE.split(' '));
        if is_root {
            chown(&path, Some(author), Some(team)).unwrap();
            command.uid(colleague).gid(team);
        }
        let access = || path.metadata().map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
        let old_access = access();
        assert_eq!(run_command(command, "").status, status);
        assert_eq!((fs::read_to_string(&path).unwrap(), access()), (text, old_access));
        assert_eq!(files_in(&sandbox), ["levels.csv"]);
    }
}

#[test]
fn a_hard_link_gets_the_repair_too() {
    let sandbox = Sandbox::new();
    let [before, after] = before_and_after(ONE_LEVEL);
    sandbox.write("levels.csv", before);
    fs::hard_link(sandbox.path("levels.csv"), sandbox.path("other.csv")).unwrap();
    sandbox.run(IN_PLACE, "");
    assert_eq!(fs::read_to_string(sandbox.path("other.csv")).unwrap(), after);
}
