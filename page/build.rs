//! `cargo page`: builds the offline page, `target/numgames.html`.

#![expect(clippy::print_stdout, clippy::print_stderr, reason = "a build step has no pipe to close")]

#[path = "../src/ui/html/assets/mod.rs"]
mod assets;

use std::error::Error;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use data_encoding::BASE64;
use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;
use wasmparser::{Validator, WasmFeatures};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TARGET: &str = "wasm32-unknown-unknown";

/// The largest page that any mail service will take as an attachment.
const MAX_BYTES: usize = 2_500_000;

/// The WebAssembly features that Safari 15.1, Chrome 97 and Firefox 102 all have. A newer compiler
/// may use more by default.
const OLDEST_BROWSERS: WasmFeatures = WasmFeatures::WASM2.difference(WasmFeatures::SIMD);

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

fn main() -> ExitCode {
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn build() -> Result<()> {
    check_tools()?;
    let folder = env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
    let folder = Path::new(PROJECT).join(folder);
    let mut bindgen = Bindgen::new();
    bindgen.input_path(compile(&folder)?).no_modules(true)?;
    let mut bound =
        bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    let module = bound.wasm_mut().emit_wasm();
    Validator::new_with_features(OLDEST_BROWSERS)
        .validate_all(&module)
        .map_err(|cause| format!("older browsers could not run the engine: {cause}"))?;
    let page = assemble(bound.js(), &module);
    if page.len() > MAX_BYTES {
        return Err(format!("the page has {} bytes, and may have {MAX_BYTES}", page.len()).into());
    }
    let path = folder.join("numgames.html");
    fs::write(&path, &page)?;
    println!("{}: {} bytes", path.display(), page.len());
    Ok(())
}

fn output_of(program: &str, args: &[&str]) -> Option<String> {
    let output = Command::new(program).args(args).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn check_tools() -> Result<()> {
    let mut missing = Vec::new();
    let libraries = output_of("rustc", &["--print", "target-libdir", "--target", TARGET]);
    if !libraries.is_some_and(|folder| Path::new(&folder).is_dir()) {
        missing.push(format!("Rust's WebAssembly target. Run: rustup target add {TARGET}"));
    }
    let clang = env::var("CC_wasm32_unknown_unknown").unwrap_or("clang".to_owned());
    if !output_of(&clang, &["--print-targets"]).is_some_and(|targets| targets.contains("wasm32")) {
        missing.push(
            "a clang that makes WebAssembly, for SQLite. On Debian or Ubuntu, run: apt install \
             clang llvm. On macOS, run: brew install llvm, and put its bin folder first in PATH"
                .to_owned(),
        );
    }
    if missing.is_empty() {
        return Ok(());
    }
    Err(format!("the page needs\n- {}", missing.join("\n- ")).into())
}

/// Compiles the engine to WebAssembly, and returns the path of the module.
fn compile(folder: &Path) -> Result<PathBuf> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["rustc", "--locked", "--lib", "--crate-type", "cdylib", "--profile", "page"]);
    cargo.args(["--target", TARGET, "--target-dir"]).arg(folder).current_dir(PROJECT);
    // A panic's message names its source file, whose path must not reveal who built the page.
    let home = env::home_dir().unwrap_or_default();
    cargo.env("CARGO_ENCODED_RUSTFLAGS", format!("--remap-path-prefix={}=~", home.display()));
    if !cargo.status()?.success() {
        return Err("the engine did not compile".into());
    }
    Ok(folder.join(TARGET).join("page/numgames.wasm"))
}

fn assemble(bindings: &str, module: &[u8]) -> String {
    let style = [assets::STYLE, include_str!("../src/ui/offline/style.css")].concat();
    let script = [assets::SCRIPT, include_str!("../src/ui/offline/transport.js")].concat();
    let worker = [
        bindings,
        include_str!("../src/ui/offline/inflate.js"),
        include_str!("../src/ui/offline/worker.js"),
    ];
    // A browser hashes the text as it has read it, with plain line ends.
    let hash = |text: &str| BASE64.encode(&Sha256::digest(text.replace("\r\n", "\n")));
    // Safari 15 allows WebAssembly only under 'unsafe-eval'.
    let policy = format!(
        "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; \
         style-src 'sha256-{}' 'sha256-{}'; script-src 'sha256-{}' 'unsafe-eval'; \
         child-src blob:; worker-src blob:",
        hash(&style),
        hash(assets::WORKSHEET_STYLE),
        hash(&script),
    );
    let parts = [
        ("policy", policy),
        ("icon", BASE64.encode(assets::ICON.as_bytes())),
        ("style", style),
        ("sheet_style", assets::WORKSHEET_STYLE.to_owned()),
        ("script", script),
        ("worker", worker.concat()),
        ("size", module.len().to_string()),
        ("engine", base85(&compress(module))),
    ];
    let mut page = include_str!("../src/ui/offline/shell.html").to_owned();
    for (name, text) in parts {
        page = page.replace(&["{{", name, "}}"].concat(), &text);
    }
    page
}

/// Returns the bytes in the zlib format, a twentieth smaller than the usual compressors make them.
fn compress(bytes: &[u8]) -> Vec<u8> {
    let options = zopfli::Options { iteration_count: NonZeroU64::MIN, ..Default::default() };
    let mut packed = Vec::new();
    zopfli::compress(options, zopfli::Format::Zlib, bytes, &mut packed)
        .expect("memory takes any write");
    packed
}

/// Encodes each four bytes as five characters from `(` on, with `~` in place of `<`. `worker.js`
/// decodes them. Base64 would make the page a fifteenth larger.
fn base85(bytes: &[u8]) -> String {
    let mut text = String::new();
    for four in bytes.chunks(4) {
        let number = four.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte));
        let digit = |place| char::from(b'(' + (number / 85_u32.pow(place) % 85) as u8);
        text.extend((0..=four.len() as u32).map(digit));
    }
    text.replace('<', "~")
}
