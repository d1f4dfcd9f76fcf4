//! Codes as they come back: in mails, mailboxes, zip files, workbooks and folders.

use std::fs;

use data_encoding::BASE64_MIME;

use crate::support::files::{mail, ods, xlsx, zip};
use crate::support::{HOMEWORK_SOLUTION, Run, Sandbox};

const BINARY: &str = "application/octet-stream";

fn results(sandbox: &Sandbox, file: impl AsRef<[u8]>) -> Run {
    sandbox.write("sent", file);
    sandbox.run("results homework.txt sent --format csv", "")
}

fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

fn mailbox(mails: &[&str]) -> String {
    mails
        .iter()
        .map(|mail| format!("From a@example.org Sat Jan  2 09:00:00 2027\n{mail}\n"))
        .collect()
}

#[test]
fn every_kind_of_file_gives_what_the_bare_codes_give() {
    let sandbox = Sandbox::new();
    let [ann, bo] = ["Ann", "Bo"].map(|name| sandbox.hand_in(name, HOMEWORK_SOLUTION));
    let both = format!("{ann}\n{bo}");
    let clean = results(&sandbox, &both).ok();

    let (start, rest) = (&ann[5..30], &ann[30..]);
    let printable = format!(
        "From: Ann\nContent-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n\
         <p dir=3D\"ltr\">NGQ1=E2=80=93{start}=\n&shy;=20\n{rest}</p>\n"
    );
    let in_base64 = format!(
        "From: Bo\nContent-Transfer-Encoding: base64\n\n{}",
        BASE64_MIME.encode(bo.as_bytes())
    );
    let in_subject = format!("From: Bo\nSubject: =?utf-8?Q?{}?=\n\nDone\n", bo.replace('-', "=2D"));
    let forwarded = format!(
        "From: Cy\nContent-Type: multipart/mixed; boundary=c\n\n--c\nContent-Type: message/rfc822\n\n{printable}\
         --c\nContent-Transfer-Encoding: base64\n\n{}--c--\n",
        BASE64_MIME.encode(bo.as_bytes())
    );
    let answers = [("Notes", "Week 1"), ("Form", &format!("Name|Code\nAnn|{ann}\nBo|{bo}"))];
    let word = format!("<w:t>{}</w:t></w:r><w:r><w:t>{}</w:t>", &both[..20], &both[20..]);
    let files: [Vec<u8>; 21] = [
        utf16(&both),
        utf16(&both)[2..].to_vec(),
        mailbox(&[&printable, &in_base64]).into(),
        mailbox(&[&printable, &in_subject]).replace('\n', "\r\n").into(),
        mailbox(&[&printable, &in_base64]).replace('\n', "\r").into(),
        mailbox(&[&printable, "From: Cy\n\nHi\0", &in_base64]).into(),
        mailbox(&[&format!("From: Cy\n\nFrom Ann: {ann}"), &in_base64]).into(),
        mail("Ann", BINARY, ann.as_bytes()).replacen("--b\n", &format!("{bo}\n--b\n"), 1).into(),
        format!("{in_base64}{printable}").into(),
        format!("{in_base64}\nAnn sent this:\n{ann}").into(),
        format!("Received: Monday\nComments: {ann}\n\n{bo}").into(),
        format!("Code: {bo}\n{printable}").into(),
        format!("{}{bo}", mail("Ann", "text/plain", &utf16(&ann))).into(),
        format!("From Ann: {ann}\nFrom: Bo\nDate: today\nSubject: {bo}").into(),
        utf16(&forwarded),
        forwarded.into(),
        xlsx(&answers),
        ods(&answers),
        zip(&[("[Content_Types].xml", b"<Types/>"), ("word/document.xml", word.as_bytes())]),
        zip(&[
            ("Ann/a.eml", printable.as_bytes()),
            ("__MACOSX/._a", b"\0"),
            ("Bo/b.txt", &utf16(&bo)),
        ]),
        mail("Cy", BINARY, &zip(&[("form.xlsx", &xlsx(&answers)), ("logo.png", b"\0-NGQZ")]))
            .into(),
    ];
    for (index, file) in files.iter().enumerate() {
        let run = results(&sandbox, file);
        assert_eq!((run.status, &*run.stderr, &run.stdout), (0, "", &clean), "file {index}");
    }

    fs::create_dir_all(sandbox.path("week/Bo")).unwrap();
    sandbox.write("week/ann.txt", utf16(&ann));
    sandbox.write("week/Bo/mail.eml", in_base64);
    assert_eq!(sandbox.run("results homework.txt week --format csv", "").ok(), clean);
}

#[test]
fn a_file_without_a_code_is_named_and_so_is_the_sender_of_a_damaged_one() {
    let sandbox = Sandbox::new();
    let code = sandbox.hand_in("Ann", HOMEWORK_SOLUTION);
    let run =
        results(&sandbox, zip(&[("Ann.txt", code.as_bytes()), ("Bo/text.html", b"<p>Sorry</p>")]));
    assert_eq!(
        (run.status, &*run.stderr),
        (0, "numgames: there is no code in sent/Bo/text.html\n")
    );

    let cut = mail("=?utf-8?Q?Zo=C3=AB?= <z@example.org>", "text/plain", &code.as_bytes()[20..]);
    let run = results(&sandbox, mailbox(&[&cut, &mail("Ann", BINARY, code.as_bytes())]));
    let expected = "numgames: sent, the mail from Zoë <z@example.org>: a code is damaged";
    assert!(run.stderr.starts_with(expected) && run.stderr.lines().count() == 1, "{}", run.stderr);
    assert!(run.status == 1 && run.stdout.contains("Ann"));
    let run = results(&sandbox, mailbox(&[&cut, &mail("Cy", BINARY, &code.as_bytes()[20..])]));
    assert!(run.stderr.contains("from Zoë") && run.stderr.contains("from Cy"), "{}", run.stderr);

    let run = results(&sandbox, xlsx(&[("Form", &format!("Code\n\n{}", &code[..40]))]));
    assert!(
        run.stderr.contains("sent, sheet \"Form\", row 3: a code is damaged"),
        "{}",
        run.stderr
    );
    let run = results(&sandbox, format!("Bo,{}\nCy,ill\nFay,{}", &code[..40], &code[20..]));
    assert!(run.stderr.contains("see \"Bo,") && run.stderr.contains("to \"Fay,"), "{}", run.stderr);
    let run = results(&sandbox, format!("doing Q2 - sorry\n{}", &code[20..]));
    assert!(run.stderr.contains("line 2: a code is damaged"), "{}", run.stderr);
}

#[test]
fn a_file_past_a_limit_or_cut_short_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    let code = sandbox.hand_in("Ann", HOMEWORK_SOLUTION);
    let nested =
        |depth| (0..depth).fold(code.clone().into_bytes(), |inner, _| zip(&[("a", &inner)]));
    results(&sandbox, nested(16)).ok();
    let claiming = |size: u32| {
        let mut zip = zip(&[("a", code.as_bytes())]);
        let entry = zip.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap();
        zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        zip
    };
    let without_directory = [&nested(1)[..60], &nested(1)].concat();
    for (file, cause) in [
        (nested(17), "more than 16 deep"),
        (claiming(3 << 30), "more than 128 MiB"),
        (claiming(5), "cannot be unpacked"),
        (without_directory, "cut short"),
        (nested(1)[..60].to_vec(), "cannot be unpacked"),
        (
            mail("Bo", BINARY, code.as_bytes()).replace("--b--", "=").into(),
            "mail from Bo: a part of a mail is cut short",
        ),
        (
            mail("Bo", &"message/rfc822\n\nContent-Type: ".repeat(50_000), b"").into(),
            "too many parts",
        ),
    ] {
        let run = results(&sandbox, file);
        assert!(run.status == 1 && run.stderr.contains(cause), "{cause}: {}", run.stderr);
    }
}
