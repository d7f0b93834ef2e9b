//! The `fzn-dwindle` command, from the outside.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use super::searching::pigeons;
use super::{COMPLETE, UNKNOWN, split};

pub(super) const BINARY: &str = env!("CARGO_BIN_EXE_fzn-dwindle");

fn spawn(flags: &str) -> Child {
    let mut command = Command::new(BINARY);
    command.args(flags.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

fn start(flags: &str, file: &str) -> Child {
    let mut child = spawn(flags);
    child.stdin.take().unwrap().write_all(file.as_bytes()).unwrap();
    child
}

/// Standard output, standard error, and the exit status.
fn finish(child: Child) -> (String, String, Option<i32>) {
    let output = child.wait_with_output().unwrap();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap(), output.status.code())
}

pub(super) fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if folder.exists() {
        std::fs::remove_dir_all(&folder).unwrap();
    }
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

/// The first solution comes at once, and a better one needs 20 pigeons in 19 holes.
fn endless() -> String {
    let pigeons = pigeons(20).replace("int_ne(", "int_ne_imp(").replace(");", ",hard);");
    let pigeons = pigeons.replace("solve", "solve :: bool_search([hard],input_order,indomain_min)");
    format!("var bool: hard :: output_var; {pigeons} maximize hard;")
}

#[test]
fn the_standard_flags_are_accepted() {
    let file = "var 1..40: x :: output_var; var 1..40: y; constraint int_lt(x,y); solve satisfy;";
    let (output, log, code) = finish(start("-a -i -f -s -v -p 2 -r -7 -t 600000 -n 99 -", file));
    let (solutions, ending) = split(&output);
    assert_eq!((solutions.len(), code), (39, Some(0)));
    assert!(ending.starts_with(COMPLETE) && ending.contains("%%%mzn-stat:solutions=39%"), "{ending}");
    assert!(log.contains("variables 2, constraints 1"), "{log}");
}

#[test]
fn errors_name_the_file_and_the_line() {
    let refusal = "error: -: line 2: floats are not supported, in `var float: f;`\n";
    assert_eq!(finish(start("-", "\nvar float: f;")), (String::new(), refusal.into(), Some(2)));
    let (output, log, code) = finish(spawn("no-such.fzn"));
    assert!(output.is_empty() && log.starts_with("error: no-such.fzn: ") && code == Some(2), "{log}");
}

#[test]
fn a_time_limit_covers_search_and_reading() {
    let stopped = (format!("{UNKNOWN}\n"), String::new(), Some(0));
    assert_eq!(finish(start("-t 30 -", &format!("{} satisfy;", pigeons(20)))), stopped);
    assert_eq!(finish(start("-t -3 -", &format!("{} satisfy;", pigeons(20)))), stopped);
    let mut waiting = spawn("-t 30 -");
    let _open_input = waiting.stdin.take();
    assert_eq!(finish(waiting), stopped);
}

#[cfg(unix)]
#[test]
fn a_time_limit_covers_opening_a_pipe_that_nobody_writes_to() {
    let folder = empty_folder("pipe");
    assert!(Command::new("mkfifo").arg("model.fzn").current_dir(&folder).status().unwrap().success());
    let output = Command::new(BINARY).args(["-t", "30", "model.fzn"]).current_dir(&folder).output().unwrap();
    assert_eq!((output.stdout, output.status.code()), (format!("{UNKNOWN}\n").into_bytes(), Some(0)));
}

#[cfg(unix)]
#[test]
fn a_signal_ends_reading() {
    let mut child = spawn("-");
    // This is more than a pipe holds, so reading has begun when it has been written.
    let mut input = child.stdin.take().unwrap();
    input.write_all("% a comment\n".repeat(100_000).as_bytes()).unwrap();
    assert!(Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status().unwrap().success());
    assert_eq!(finish(child), (format!("{UNKNOWN}\n"), String::new(), Some(0)));
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_memory_is_an_error() {
    let side = format!("[{}]", ["x"; 60_000].join(","));
    let path = empty_folder("memory").join("model.fzn");
    std::fs::write(&path, format!("var 1..9: x; constraint dwindle_inverse({side},1,{side},1); solve satisfy;"))
        .unwrap();
    let limited = ["-c", "ulimit -d 50000; exec \"$0\" \"$1\"", BINARY];
    let output = Command::new("sh").args(limited).arg(path).output().unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(2) && log.contains("memory"), "{}: {log}", output.status);
}

#[cfg(unix)]
#[test]
fn a_solution_is_printed_at_once_and_a_signal_claims_nothing() {
    for signal in ["INT", "TERM"] {
        let mut child = start("-i -", &endless());
        let (mut output, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        output.read_line(&mut text).unwrap();
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        output.read_to_string(&mut text).unwrap();
        assert_eq!((&*text, child.wait().unwrap().code()), ("hard = false;\n----------\n", Some(0)));
    }
}

#[test]
fn a_stopped_search_prints_the_best_so_far() {
    // A busy machine may need longer for the first solution.
    let limits = (5..16).map(|power| format!("-t {} -", 1 << power));
    let output = limits.map(|flags| finish(start(&flags, &endless())).0).find(|output| !output.contains(UNKNOWN));
    assert_eq!(output.unwrap(), "hard = false;\n----------\n");
}

#[test]
fn a_closed_pipe_ends_the_search_quietly() {
    let mut child = start("-a -", "var int: x :: output_var; var int: y :: output_var; solve satisfy;");
    drop(child.stdout.take());
    assert_eq!(finish(child), (String::new(), String::new(), Some(0)));
}

#[cfg(unix)]
#[test]
fn installing_registers_the_binary_for_the_user() {
    let home = empty_folder("home of \"someone\"");
    assert!(Command::new(BINARY).arg("--install").env("HOME", &home).output().unwrap().status.success());
    let solvers = home.join(".minizinc/solvers");
    let solver: serde_json::Value =
        serde_json::from_slice(&std::fs::read(solvers.join("dwindle.msc")).unwrap()).unwrap();
    assert_eq!(Path::new(solver["executable"].as_str().unwrap()), Path::new(BINARY).canonicalize().unwrap());
    assert!(solvers.join(solver["mznlib"].as_str().unwrap()).join("fzn_all_different_int.mzn").is_file());
}
