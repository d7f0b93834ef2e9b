//! The `dwindle` command.

fn main() {
    dwindle::cli::main()
}
