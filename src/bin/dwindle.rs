//! The `dwindle` command.

fn main() {
    dwindle::cli::main(dwindle::puzzles::Kinds::builtin())
}
