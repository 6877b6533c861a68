// Shortest paths on a grid, then a report on them: objects, arrays, closures, strings and patterns.
var SIDE = 70, state = 5, cells = [];
for (var i = 0; i < SIDE * SIDE; i++) {
  state = (state * 75 + 74) % 65537;
  cells.push({ cost: 1 + state % 9, best: Infinity, name: "c" + i });
}
function relax(start) {
  cells.forEach(function (cell) { cell.best = Infinity; });
  cells[start].best = 0;
  for (var queue = [start], head = 0; head < queue.length; head++) {
    var at = queue[head];
    [at - SIDE, at + SIDE, at % SIDE ? at - 1 : -1, (at + 1) % SIDE ? at + 1 : -1].forEach(function (next) {
      var cell = cells[next];
      if (cell && cells[at].best + cell.cost < cell.best) {
        cell.best = cells[at].best + cell.cost;
        queue.push(next);
      }
    });
  }
}
for (var round = 0; round < 6; round++) {
  relax(round * 811);
  var report = cells.slice(0, 600).map(function (cell) { return cell.name + "=" + cell.best; }).join(";");
  print(cells[cells.length - 1].best, report.replace(/c\d*7=(\d+)/g, "$1").length);
}
