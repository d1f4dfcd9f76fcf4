//! The `numgames` command.

fn main() -> std::process::ExitCode {
    numgames::main()
}
