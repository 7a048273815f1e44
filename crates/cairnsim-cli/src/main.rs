//! The `cairnsim` command.

fn main() -> std::process::ExitCode {
    cairnsim_cli::main(std::env::args_os()).into()
}
