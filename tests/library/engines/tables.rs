//! Rule tables against Golly, and what the example tables claim.

use std::{collections::HashSet, fs};

use cellforge::Rule;

use super::{golly::bgolly, larger::runs, *};

/// Debian's Golly has tables and trees, of four and of eight neighbours, with up to 64 states.
#[test]
fn every_table_of_golly_gives_its_cells() {
    let files = fs::read_dir("/usr/share/golly/Rules").expect("Golly is installed: see tests/run");
    let mut compared = 0;
    for path in files.map(|file| file.unwrap().path()).filter(|path| path.is_file()) {
        let rule = Rule::open(&path).unwrap();
        let setup = Setup::soup(0.6, 3).rule(rule).size(size("70x40"));
        let start = after(&setup, Engine::Cpu, 0).pattern().unwrap().to_rle();
        // Golly looks for `Life`, which here would mean the built-in rule.
        let start = start[..=start.find('!').unwrap()].replace("-table", "");
        let expected = runs(&bgolly::golly(start.as_bytes(), "RuleLoader", 6, "rle"));
        let ours = after(&setup, Engine::Cpu, 6).pattern().unwrap().to_rle();
        assert_eq!(runs(&ours[..=ours.find('!').unwrap()]), expected, "{rule}");
        compared += 1;
    }
    assert!(compared > 40);
}

#[test]
fn every_symmetry_means_what_it_does_in_golly() {
    let kinds = [
        ("vonNeumann", 4, "none rotate4 rotate4reflect reflect_horizontal permute"),
        (
            "Moore",
            8,
            "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute",
        ),
        ("hexagonal", 6, "none rotate2 rotate3 rotate6 rotate6reflect permute"),
        ("oneDimensional", 2, "none reflect permute"),
    ];
    // Both variables are bound, and their cases overlap once they are turned.
    let lines = [
        "b,a,b,0,a,1,x,y,z,a",
        "a,b,a,2,x,b,0,y,z,b",
        "x,1,2,y,0,z,1,0,0,2",
        "1,0,x,1,y,z,2,2,0,0",
    ];
    let folder = tempfile::tempdir().unwrap();
    for (neighbourhood, neighbours, symmetries) in kinds {
        for symmetry in symmetries.split(' ') {
            let mut table = format!(
                "@RULE Trial\n@TABLE\nn_states:3\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n\
                 var b={{2,1}}\nvar a={{1,0,2}}\nvar x={{a}}\nvar y={{a}}\nvar z={{a}}\n"
            );
            for line in lines {
                table += &format!("{}{}\n", &line[..2 * (neighbours + 1)], &line[18..]);
            }
            let setup =
                Setup::soup(0.6, 3).rule(Rule::from_table(&table).unwrap()).size(size("70x40"));
            let cells = |generations| {
                let rle = after(&setup, Engine::Cpu, generations).pattern().unwrap().to_rle();
                rle[..=rle.find('!').unwrap()].to_owned()
            };
            fs::write(folder.path().join("Trial.rule"), &table).unwrap();
            let theirs = bgolly::golly_with_tables(
                folder.path(),
                cells(0).as_bytes(),
                "RuleLoader",
                2,
                "rle",
            );
            assert_eq!(runs(&cells(2)), runs(&theirs), "{neighbourhood} {symmetry}");
        }
    }
}

#[test]
fn the_example_ant_is_langtons() {
    let (mut light, mut place, mut heading) = (HashSet::new(), (0i64, 0i64), (0, -1));
    for _ in 0..11_000 {
        if !light.insert(place) {
            light.remove(&place);
        }
        place = (place.0 + heading.0, place.1 + heading.1);
        let right = (-heading.1, heading.0);
        heading = if light.contains(&place) { (-right.0, -right.1) } else { right };
    }
    let setup = pattern("x = 1, y = 1, rule = Example-Ant\nB!");
    let cells = after(&setup, Engine::Cpu, 11_000).pattern().unwrap();
    assert!(cells.wide_cell(place.0.into(), place.1.into()) > 1);
    light.remove(&place);
    assert!(light.iter().all(|&(x, y)| cells.wide_cell(x.into(), y.into()) == 1));
    assert_eq!(population(&after(&Setup::pattern(cells), Engine::Cpu, 0)), light.len() as u64 + 1);
}

#[test]
fn the_example_sandpile_settles_and_loses_no_grain() {
    let setup = pattern(&format!("x = 9, y = 9, rule = Example-Sandpile\n{}!", "9G$".repeat(9)));
    for engine in FAST_ENGINES {
        let cells = after(&setup, engine, 300).pattern().unwrap();
        let piles: Vec<u32> = (-30..30)
            .flat_map(|x| (-30..30).map(move |y| (x, y)))
            .map(|(x, y)| cells.wide_cell(x, y).into())
            .collect();
        assert_eq!((piles.iter().sum::<u32>(), piles.iter().max()), (81 * 7, Some(&3)));
    }
}

#[test]
fn a_table_is_the_same_rule_whatever_follows_it() {
    let text = "@RULE T\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n@NAMES";
    for ending in ["\n", "\n\n\u{1b}", "\n@RULE Other\n@COLORS\n1 2 3 4"] {
        let rule = Rule::from_table(&format!("{text}{ending}")).unwrap();
        assert_eq!(rule, Rule::from_table(text).unwrap());
    }
}

#[test]
fn control_characters_do_not_hide_the_next_table() {
    let table = "@RULE T\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n@NOTES\n";
    let text = format!("x = 1, y = 1, rule = T\no!\n{table}\0\0@RULE Other\nwords\n");
    let pattern: cellforge::Pattern = text.parse().unwrap();
    assert_eq!(pattern.to_rle().parse::<cellforge::Pattern>().unwrap().rule(), pattern.rule());
}
