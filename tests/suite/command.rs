//! The `dwindle` command, from the outside.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

const UNIQUE: &str = "1.....2..3.....4";
const SOLVED: &str = "1243342143122134";
const AMBIGUOUS: &str = "12..34..21..43..";
const IMPOSSIBLE: &str = "11..............";

pub(crate) struct Run {
    pub(crate) out: String,
    pub(crate) err: String,
    pub(crate) code: i32,
}

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dwindle"));
    command.args(arguments.split(' ')).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(mut child: Child, input: &str) -> Run {
    let pipe = child.stdin.take();
    let output = std::thread::scope(|scope| {
        // A command that fails early does not read its input.
        scope.spawn(|| pipe.map(|mut pipe| pipe.write_all(input.as_bytes())));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { out: text(output.stdout), err: text(output.stderr), code: output.status.code().unwrap() }
}

pub(crate) fn run(arguments: &str, input: &str) -> Run {
    finish(command(arguments).spawn().unwrap(), input)
}

fn next_line(output: &mut impl BufRead) -> String {
    output.lines().next().unwrap().unwrap()
}

fn empty_9x9() -> String {
    ".".repeat(81) + "\n"
}

#[test]
fn each_puzzle_gets_one_line_and_the_worst_sets_the_status() {
    let all = run("solve --output line", &[UNIQUE, IMPOSSIBLE, &".".repeat(80), AMBIGUOUS].join("\n"));
    let lines: Vec<_> = all.out.lines().collect();
    assert_eq!(lines[..3], [SOLVED, "none", "invalid"]);
    assert!(lines[3].starts_with("12") && lines[3].ends_with(" multiple"));
    assert_eq!((all.err.as_str(), all.code), ("dwindle: standard input: line 3: expected 81 cells, found 80\n", 2));
    assert_eq!(run("solve -o line", IMPOSSIBLE).code, 1);
    let first = run("solve -o line --first", AMBIGUOUS);
    assert_eq!((first.out.len(), first.err.as_str(), first.code), (17, "", 0));
}

#[test]
fn input_is_files_standard_input_or_the_argument() {
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("one puzzle.txt");
    std::fs::write(&file, UNIQUE).unwrap();
    let child = command(&format!("solve -o line {UNIQUE} - no-such-puzzle-file.txt")).arg(&file).spawn().unwrap();
    let all = finish(child, IMPOSSIBLE);
    assert_eq!((all.out, all.code), (format!("{SOLVED}\nnone\n{SOLVED}\n"), 2));
    assert!(all.err.starts_with("dwindle: no-such-puzzle-file.txt: "));
    assert!(run("solve", "").err.contains("no puzzle found"));
}

#[test]
fn bad_usage_is_status_2() {
    for arguments in [
        "solve --threads 0",
        "solve --time-limit 0",
        "solve --puzzle chess",
        "solve --time-limit soon",
        "count --shard 0/2",
        "count --shard 3/2",
        "count --limit 0",
        "generate --size 1000",
        "generate --puzzle binairo --size 7",
    ] {
        let refused = run(arguments, UNIQUE);
        assert_eq!((refused.code, refused.out.as_str(), refused.err.is_empty()), (2, "", false), "{arguments}");
    }
}

#[test]
fn the_alphabet_and_the_boxes_are_the_puzzles_own() {
    assert!(run("solve -o line --first", &format!("{:.<256}", "PA")).out.starts_with("PA"));
    let tall_box_clash = format!("{:.<36}", "1............1");
    assert_eq!(run("solve -o line --first", &tall_box_clash).code, 0);
    assert_eq!(run("solve -o line --boxes 3x2", &tall_box_clash).out, "none\n");
}

#[test]
fn json_has_the_status_the_solution_the_source_and_statistics() {
    let all = run("solve --output json", &format!("A \"title\"\n{AMBIGUOUS}\n{}", ".".repeat(80)));
    let objects: Vec<Value> = all.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        [&objects[0]["status"], &objects[0]["title"], &objects[1]["status"]],
        ["multiple", "A \"title\"", "invalid"]
    );
    assert_eq!([&objects[0]["line"], &objects[1]["line"]], [2, 3]);
    assert_eq!(objects[0]["solution"].as_str().unwrap().len(), 16);
    assert!(objects[0]["statistics"]["decisions"].as_u64().unwrap() > 0);
}

#[test]
fn the_grid_says_why_there_is_no_solution_and_where_solutions_differ() {
    let none = run("solve", IMPOSSIBLE).out;
    assert!(["No solution", "r1c1", "r1c2"].iter().all(|part| none.contains(part)), "{none}");
    let several = run("solve", AMBIGUOUS).out;
    assert!(several.contains("More than one solution") && several.contains("{34}"), "{several}");
}

#[test]
fn colour_is_off_in_a_pipe_and_under_no_color() {
    let has_colour = |variables: &[&str]| {
        let child = command("solve").envs(variables.iter().map(|name| (name, "1"))).spawn().unwrap();
        finish(child, UNIQUE).out.contains('\x1b')
    };
    assert_eq!(
        [has_colour(&[]), has_colour(&["CLICOLOR_FORCE"]), has_colour(&["CLICOLOR_FORCE", "NO_COLOR"])],
        [false, true, false]
    );
}

#[test]
fn several_pictures_make_one_svg_document_in_which_titles_stay_text() {
    for arguments in ["solve -o svg", "draw -o svg"] {
        let svg = run(arguments, &format!("Easy <script> & fun\n{UNIQUE}\n{AMBIGUOUS}")).out;
        assert!(svg.ends_with("</g>\n</svg>\n") && svg.matches("<svg").count() == 1 && svg.matches("<g ").count() == 2);
        assert!(svg.contains("&lt;script&gt;") && !svg.contains("<script"));
    }
}

#[test]
fn counts_show_their_limits_and_shards_add_up() {
    let empty = ".".repeat(16);
    assert_eq!(run("count --limit 300", &[UNIQUE, &empty, IMPOSSIBLE].join("\n")).out, "1\n288\n0\n");
    assert_eq!(run("count --threads 3", &empty).out, "288\n");
    assert_eq!(run("count --limit 5", &empty_9x9()).out, "5+\n");
    let stopped = run("count --time-limit 20ms", &empty_9x9());
    assert!(stopped.out.ends_with("+\n") && stopped.code == 1);
    let shard = |part| run(&format!("count --shard {part}/3"), &empty).out.trim().parse::<u64>().unwrap();
    assert_eq!((1..=3).map(shard).sum::<u64>(), 288);
}

#[test]
fn a_time_limit_gives_unknown() {
    let stopped = run("solve -o line --time-limit 1ns --stats", &format!("{:.<625}", "1"));
    assert_eq!((stopped.out.as_str(), stopped.code), ("unknown\n", 1));
    assert!(stopped.err.contains("unknown    1"));
}

#[test]
fn solve_reads_whatever_generate_prints() {
    let kinds = [
        "sudoku --size 4",
        "sudoku --size 5",
        "sudoku --size 6",
        "sudoku --size 9",
        "futoshiki --size 4",
        "skyscrapers --size 4",
        "binairo --size 6",
        "kenken --size 4",
        "slitherlink --size 3",
        "masyu --size 4",
    ];
    for kind in kinds {
        let solutions = |form| {
            let made = run(&format!("generate --puzzle {kind} --count 3 --seed 5 --output {form}"), "");
            let solved = run("solve -o line", &made.out);
            assert_eq!((made.code, solved.code, solved.err.as_str()), (0, 0, ""), "{}", made.out);
            solved.out
        };
        let lines = solutions("line");
        assert!(lines.lines().count() == 3 && !lines.contains("multiple"), "{kind}");
        assert_eq!([solutions("grid"), solutions("json")], [lines.as_str(); 2], "{kind}");
    }
}

#[test]
fn a_seed_is_tied_to_its_settings_and_not_to_a_solution() {
    let made = |grade| run(&format!("generate --seed 1 --count 3 --difficulty {grade} -o line"), "").out;
    let (easy, hard) = (made("easy"), made("hard"));
    assert_eq!(made("easy"), easy);
    assert_ne!(run("solve -o line", &easy).out, run("solve -o line", &hard).out);
}

#[test]
fn unread_text_is_quoted_in_every_form_unless_the_solution_is_unique() {
    let grid = |line: &str| [&line[..4], &line[4..8], &line[8..12], &line[12..], ""].join("\n");
    for form in ["solve", "solve -o line", "solve -o json", "solve -o svg", "count", "explain", "hint", "candidates"] {
        assert_eq!(run(form, &format!("Knights differ\n{}Page 3", grid(UNIQUE))).err, "", "{form}");
        let said = run(form, &format!("Knights differ\n{}Page 3", grid(AMBIGUOUS))).err;
        assert!(["Knights differ", "Page 3", "sudoku", "--puzzle"].iter().all(|part| said.contains(part)), "{said}");
    }
    let below = |puzzle| run("solve -o line", &format!("Monday {puzzle}\nKnights differ\n")).err;
    assert!(below(UNIQUE).is_empty() && below(AMBIGUOUS).contains("Knights differ"));
}

#[test]
fn every_doubt_is_said_once() {
    let classic = format!("{:.<81}", "1");
    let footer = |arguments, input: &str| run(arguments, input).err.matches("Knights differ").count();
    for form in ["solve --first -o line", "convert --to line", "canonical", "draw"] {
        assert_eq!(footer(form, &format!("{classic} Knights differ\n").repeat(12)), 12, "{form}");
        assert_eq!(footer(form, &format!("{classic}\nKnights differ\n")), 1, "{form}");
    }
    for form in ["convert --to line", "canonical", "draw"] {
        assert_eq!(run(form, &format!("Monday\n{classic}\nTuesday\n{classic}\n")).err, "", "{form}");
    }
    let between = run("count --limit 2 --puzzle variant", &format!("{classic}\nKnights differ\n{classic}")).err;
    assert_eq!(between.matches("line 1: this text").count(), 1, "{between}");

    let grid = "1 . . . . . . . .\n".to_owned() + &". . . . . . . . .\n".repeat(8);
    for (form, is_said) in [("convert", true), ("canonical", true), ("convert --puzzle sudoku", false), ("draw", false)]
    {
        assert_eq!(run(form, &grid).err.contains("names no kind"), is_said, "{form}");
    }
    assert!(run("convert --to text", "2 2 slitherlink\n2 -\n- -").err.contains("only as a link"));
}

#[test]
fn a_hint_draws_only_what_was_entered() {
    let drawn = |entries, puzzle| run(entries, puzzle).out.lines().take(5).collect::<String>();
    let slitherlink = "2 2 slitherlink\n3 -\n- 1";
    assert!(!drawn("hint -e r1c1=1", slitherlink).contains(['│', '┃']));
    assert!(drawn("hint -e r1c1-left=1", slitherlink).contains(['│', '┃']));
    assert!(drawn("hint -e r1c2=7", "2 2 nurikabe\n1 -\n- -").contains('7'));
}

#[test]
fn an_encoding_can_be_named() {
    let wide: String = UNIQUE.chars().flat_map(|cell| [cell, '\0']).collect();
    assert!(run("solve", &wide).err.contains("--encoding"));
    assert_eq!(run("solve -o line --encoding utf-16le", &wide).out.trim(), SOLVED);
}

#[test]
fn the_thread_count_changes_no_output() {
    let generate = |threads| run(&format!("generate --size 6 --count 60 --seed 1 -o line --threads {threads}"), "").out;
    let puzzles = generate(1);
    assert_eq!(generate(3), puzzles);
    let ambiguous = puzzles.replace('1', ".").repeat(20);
    let solve = |threads| run(&format!("solve -o line --threads {threads}"), &ambiguous).out;
    assert_eq!(solve(3), solve(1));
}

#[test]
fn explain_gives_the_grade_that_was_asked_for_a_conflict_or_a_tree() {
    let puzzle = run("generate --difficulty medium --symmetry half-turn --seed 2", "").out;
    let steps = run("explain", &puzzle).out;
    assert!(steps.contains("the only place for") && steps.contains("medium"), "{steps}");
    let conflict = run("explain", IMPOSSIBLE);
    assert!(conflict.out.contains("r1c2") && conflict.code == 1);
    assert!(run("explain --dot", AMBIGUOUS).out.starts_with("digraph"));
}

#[test]
fn explain_prints_an_object_for_each_record() {
    let answers = run("explain -o json", &format!("{UNIQUE}\n{AMBIGUOUS}\n{IMPOSSIBLE}\n1.....2..3....4\n"));
    let objects: Vec<Value> = answers.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [unique, ambiguous, impossible, invalid] = &objects[..] else { panic!("{}", answers.out) };
    assert!(unique["grade"].is_string() && unique["rating"].is_f64() && unique["guesses"] == 0, "{unique}");
    assert_eq!(unique["steps"].as_array().unwrap().len(), 12);
    assert!(ambiguous["grade"].is_null() && ambiguous["guesses"].as_u64() > Some(0), "{ambiguous}");
    assert_eq!(impossible["conflict"]["rules"].as_array().unwrap().len(), 1);
    assert_eq!((invalid["status"].as_str(), answers.code), (Some("invalid"), 2));
    let made: Value = serde_json::from_str(&run("generate -o json --seed 1 --difficulty medium", "").out).unwrap();
    assert_eq!(made["grade"], "medium");
}

#[test]
fn rate_prints_one_line_a_puzzle_and_generate_meets_a_range() {
    let rated = run("rate", &format!("{UNIQUE}\n{AMBIGUOUS}\n{IMPOSSIBLE}\n1.....2..3....4\n"));
    assert_eq!((rated.out.as_str(), rated.code), ("1.2 easy hidden single\nmultiple\nnone\ninvalid\n", 2));
    assert!(run("rate -o json", UNIQUE).out.contains(r#""rating":1.2,"grade":"easy","technique":"hidden single""#));
    for range in ["1.5", "1.5..1.7", "1.3..=1.5"] {
        let puzzle = run(&format!("generate --seed 1 --rating {range}"), "").out;
        assert_eq!(run("rate", &puzzle).out, "1.5 medium hidden single\n", "{range}");
    }
    for range in ["4..3", "2..2", "13..", "hard", "nan"] {
        assert_eq!(run(&format!("generate --rating {range}"), "").code, 2, "{range}");
    }
}

#[test]
fn hint_takes_entries_from_a_saved_game_or_a_file_and_on_lines() {
    let hint = |arguments: &str, input: &str| -> Value {
        serde_json::from_str(&run(format!("hint -o json {arguments}").trim(), input).out).unwrap()
    };
    let givens = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    let rows = |line: &str| Vec::from_iter((0..9).map(|row| &line[row * 9..][..9])).join("\n");
    let sadman =
        |start: &str| format!("[Puzzle]\n{}\n[State]\n{}\n", rows(givens), rows(&(start.to_owned() + &givens[4..])));
    let hodoku = |start: &str, deleted: &str| format!(":0000:x:{start}{}:{deleted}::\n", &givens[4..]);
    for right in [sadman("5346"), hodoku("53+4+6", "")] {
        assert_eq!(hint("", &right)["candidates"], hint("-e r1c3=4,r1c4=6", givens)["candidates"]);
    }
    for wrong in [sadman("5316"), hodoku("53+1+6", ""), hodoku("53..", "413")] {
        assert_eq!(hint("", &wrong)["mistakes"], serde_json::json!(["r1c3"]), "{wrong}");
    }

    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("entries.txt");
    let drawn = run("draw", "14....2..3.....4").out;
    let texts = [
        "\u{feff}r1c2=4; r1c3=4\r\n",
        &drawn,
        "So far\n14..\n..2.\n.3..\n...4",
        "[[1,4,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]]",
    ];
    let in_utf16 = texts[0].encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in texts.map(|text| text.as_bytes().to_vec()).into_iter().chain([in_utf16]) {
        std::fs::write(&file, bytes).unwrap();
        let from_file = finish(command("hint --entries").arg(&file).spawn().unwrap(), UNIQUE);
        assert!(from_file.out.contains("The entry in r1c2 is wrong."), "{}", from_file.err);
    }

    let lines = hint("-e r1c1-top=0,r1c1-right=0", "2 3 slitherlink\n3 3 -\n- 1 0\n");
    assert_eq!(lines["mistakes"], serde_json::json!(["r1c1-top"]));
}

#[test]
fn hint_names_and_draws_entries_as_the_puzzle_does() {
    let first_row = |hint: &str| hint.lines().nth(1).unwrap().to_owned();
    for (puzzle, marked, unmarked) in
        [("1 3 nurikabe\n1 - -\n", "shaded", "white"), ("1 3 akari\n1 - -\n", "lamp", "EMPTY")]
    {
        let (by_name, solved) = (run(&format!("hint -e r1c2={marked}"), puzzle), run("solve", puzzle).out);
        assert_eq!((by_name.code, &by_name.out), (0, &run("hint -e r1c2=1", puzzle).out), "{}", by_name.err);
        let whole = run(&format!("hint -e {}", run("solve -o line", puzzle).out.trim()), puzzle).out;
        assert_eq!(first_row(&whole).replace([' ', '×'], ""), first_row(&solved).replace([' ', '.'], ""));
        let wrong = run(&format!("hint -e r1c2={unmarked}"), puzzle).out;
        assert!(first_row(&wrong).contains('×') && wrong.contains("The entry in r1c2 is wrong."), "{wrong}");
    }
}

#[test]
fn hint_knows_a_finished_loop_by_its_solution() {
    for puzzle in ["2 3 slitherlink\n3 3 -\n- 1 0\n", &run("generate --puzzle masyu --size 5 --seed 1", "").out] {
        let hint = run(&format!("hint -e {}", run("solve -o line", puzzle).out.trim()), puzzle).out;
        assert!(hint.starts_with(&run("solve", puzzle).out) && hint.contains("Solved"), "{hint}");
    }
}

#[test]
fn hint_takes_the_numbers_of_rooms() {
    let shikaku = "2 3 shikaku\n- 4 -\n- - 2\n";
    let hint = |entries: &str| run(&format!("hint -e {entries}"), shikaku).out;
    assert!(hint(run("solve -o line", shikaku).out.trim()).contains("Solved"));
    assert!(hint("772772").contains("Solved"));
    assert!(hint("11.11.").contains("1. "));
    assert!(hint("r1c1=1,r1c2=2").contains("The entry in the border right of r1c1 is wrong."));
}

#[test]
fn hint_takes_entries_in_both_forms() {
    let first = run("hint --entries 124.3.2..3.....4", UNIQUE);
    assert!(first.out.contains("{3}") && first.out.contains("1. r") && !first.out.contains("2. r"), "{}", first.out);
    assert_eq!(run("hint --entries r1c2=2,r1c3=4,r2c1=3", UNIQUE).out, first.out);
    let wrong = run("hint -o json --entries r1c2=4", UNIQUE);
    assert!(wrong.out.contains(r#""mistakes":["r1c2"]"#) && wrong.code == 1, "{}", wrong.out);
    assert!(wrong.out.starts_with(r#"{"status":"solved","kind":"sudoku""#), "{}", wrong.out);
    assert!(run("hint -o json", IMPOSSIBLE).out.starts_with(r#"{"status":"none""#));
    for (entries, fault) in [("12", "expected 16 cells"), ("r9c1=1", "r9c1"), ("r1c2=?", "not a value for r1c2")] {
        let refused = run(&format!("hint --entries {entries}"), UNIQUE);
        assert!(refused.err.contains(fault) && refused.code == 2, "{}", refused.err);
    }
}

#[test]
fn candidates_are_the_values_of_some_solution() {
    let json = |arguments: &str, puzzle: &str| serde_json::from_str::<Value>(&run(arguments, puzzle).out).unwrap();
    let open = json("candidates -o json", AMBIGUOUS);
    assert_eq!(open["candidates"]["r1c3"], serde_json::json!([3, 4]));
    assert!(open["finished"] == true && open["status"] == "multiple" && open["spare_clues"].is_null(), "{open}");
    assert!(run("candidates", AMBIGUOUS).out.contains("{34}"));
    assert_eq!(json("candidates --spare-clues -o json", UNIQUE)["spare_clues"], serde_json::json!([]));
    assert!(run("candidates --spare-clues", "12....2..3.....4").out.contains("r1c2 = 2"));
    assert_eq!(run("candidates", IMPOSSIBLE).code, 1);
}

#[test]
fn help_has_examples_and_there_are_completions() {
    for arguments in ["--help", "solve --help", "count --help", "generate --help", "explain --help", "draw --help"] {
        assert!(run(arguments, "").out.contains("Examples:\n  dwindle "), "{arguments}");
    }
    assert!(run("completions bash", "").out.contains("star-battle"));
}

#[test]
fn each_puzzle_is_answered_before_the_next_is_sent() {
    let mut child = command("solve -o line --threads 2").spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    for (puzzle, answer) in [(IMPOSSIBLE, "none"), (UNIQUE, SOLVED), ("1...\n..2.\n.3..\n...4\n", SOLVED)] {
        writeln!(child.stdin.as_mut().unwrap(), "{puzzle}").unwrap();
        assert_eq!(next_line(&mut output), answer);
    }
    assert_eq!(finish(child, "").code, 1);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command("generate --size 4 --count 1000000000 -o line").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 17]).unwrap();
    let ended = finish(child, "");
    assert_eq!((ended.err.as_str(), ended.code), ("", 0));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let disk = std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
    let failed = finish(command("solve").stdout(disk).spawn().unwrap(), UNIQUE);
    assert!(failed.err.contains("cannot write") && failed.code == 2);
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_was_finished_and_says_so() {
    let mut child = command("count --threads 2").spawn().unwrap();
    // The input stays open, so one thread waits for it while the other counts without end.
    let mut input = child.stdin.take().unwrap();
    input.write_all((format!("{IMPOSSIBLE}\n") + &empty_9x9()).as_bytes()).unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    assert_eq!(next_line(&mut output), "0");
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    let ended = finish(child, "");
    assert!(ended.err.contains("interrupted") && ended.code == 130, "{}", ended.err);
    assert!(output.lines().all(|count| count.unwrap().ends_with('+')));
}

/// Starts a command whose output nobody reads, and waits until it has begun to write.
#[cfg(unix)]
fn blocked(mut command: Command, input: &str) -> Child {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child
}

fn fzn(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fzn-dwindle"));
    command.args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[cfg(unix)]
#[test]
fn a_signal_or_a_time_limit_ends_a_command_that_waits_on_a_full_pipe() {
    // One answer of each is more than a pipe holds.
    let wide = format!("var 1..2: {} :: output_var; solve satisfy;", "x".repeat(200_000));
    let drawings = format!("{UNIQUE}\n").repeat(900);
    let mut children = [
        (blocked(command("draw -o svg"), &drawings), Some("INT"), Some(130)),
        (blocked(command("draw -o svg"), &drawings), Some("TERM"), None),
        (blocked(fzn("-a -"), &wide), Some("INT"), Some(130)),
        (blocked(fzn("-a -"), &wide), Some("TERM"), Some(143)),
        (blocked(fzn("-a -t 1000 -"), &wide), None, Some(2)),
    ];
    for (child, signal) in children.iter().filter_map(|(child, signal, _)| Some((child, (*signal)?))) {
        assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap().success());
    }
    for (child, signal, status) in &mut children {
        assert_eq!(child.wait().unwrap().code(), *status, "{signal:?}");
    }
}

#[test]
fn no_message_can_steer_the_terminal() {
    let key = r#""\u009b\u202e""#;
    let runs = [
        run("solve", &format!("{{{key}: 1, {key}: 2}}")),
        run("solve -o json", &format!("{{\"size\": {key}, \"grid\": [[{{}}]]}}")),
        run("solve no\u{9b}\u{202e}file.txt", ""),
        finish(fzn("-").spawn().unwrap(), "var 1..2: \u{9b}\u{202e};"),
    ];
    for Run { out, err, code } in runs {
        assert!(code == 2 && err.contains('\u{fffd}') && !(out + &err).contains(['\u{9b}', '\u{202e}']), "{err:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_not_blamed_on_the_model() {
    let disk = std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
    let failed = finish(fzn("-").stdout(disk).spawn().unwrap(), "var 1..2: x :: output_var; solve satisfy;");
    assert!(failed.err.starts_with("error: cannot write") && failed.code == 2, "{}", failed.err);
}
