// History and Super are stepped as tables. The census counts their live cells, whose states are odd.

fn firing(cells: Cells) -> vec4u {
    return cells[0];
}
