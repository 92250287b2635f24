//! The `hashlife` program.

fn main() -> std::process::ExitCode {
    hashlife::main()
}
