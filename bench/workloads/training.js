// For training: edit distances between made-up words, and an index of them.
function distance(a, b) {
  var above = [], row, i, j;
  for (j = 0; j <= b.length; j++) above.push(j);
  for (i = 1; i <= a.length; i++, above = row) {
    row = [i];
    for (j = 1; j <= b.length; j++)
      row.push(Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a.charAt(i - 1) === b.charAt(j - 1) ? 0 : 1)));
  }
  return above[b.length];
}
var words = [], index = {}, total = 0;
for (var n = 1; n < 50; n++) words.push({ text: (n * 2654435761 % 99999989).toString(19), near: [] });
words.forEach(function (word) {
  word.near = words.filter(function (other) { return distance(word.text, other.text) < 6; });
  index[word.text.replace(/[0-9]+/g, "_")] = word;
  total += word.near.length;
});
print(total, Object.keys(index).sort().join(" ").length);
