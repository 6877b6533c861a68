package dev.tamp.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Draws results in SVG: for each program a group of bars from zero, each as long as its ratio to the baseline. */
final class Chart {
    private static final int WIDTH = 760;
    private static final int MARGIN = 16;
    private static final int LEFT = 90;
    private static final int LONGEST_BAR = 610;
    private static final int BAR = 13;
    private static final int GAP = 12;
    private static final int LINE = 20;
    private static final int LEGEND_COLUMNS = 3;

    /** A compiler has one colour. Where any has a profile, those without one are pale. */
    private static final List<String> COLOURS =
            List.of("#d55e00", "#0072b2", "#009e73", "#7b5ea7", "#666666", "#b8860b");

    private final Results results;
    private final StringBuilder body = new StringBuilder();

    private Chart(Results results) {
        this.results = results;
    }

    static String of(Results results) {
        return new Chart(results).draw();
    }

    private String draw() {
        String title = results.title() + ", relative to " + results.baseline().name() + ". Shorter is better.";
        text(MARGIN, MARGIN + BAR, "font-size='15' font-weight='bold'", title);
        int height = drawGroups(drawLegend(MARGIN + LINE + GAP) + GAP) + MARGIN;
        return String.format(
                Locale.ROOT,
                "<svg xmlns='http://www.w3.org/2000/svg' width='%1$d' height='%2$d' viewBox='0 0 %1$d %2$d'"
                        + " font-family='sans-serif' font-size='13' fill='#222'>\n<title>%3$s</title>\n"
                        + "<rect width='%1$d' height='%2$d' fill='white'/>\n%4$s</svg>\n",
                WIDTH,
                height,
                escape(title),
                body);
    }

    /** Returns where it ends. */
    private int drawLegend(int top) {
        List<Contender> contenders = results.contenders();
        int columnWidth = (WIDTH - LEFT) / LEGEND_COLUMNS;
        for (int i = 0; i < contenders.size(); i++) {
            int x = LEFT + i % LEGEND_COLUMNS * columnWidth;
            int y = top + i / LEGEND_COLUMNS * LINE;
            bar(x, y, BAR, contenders.get(i));
            text(x + LINE, y + BAR - 2, "", contenders.get(i).name());
        }
        return top + Math.ceilDiv(contenders.size(), LEGEND_COLUMNS) * LINE;
    }

    private int drawGroups(int top) {
        List<Contender> contenders = results.contenders();
        Map<String, List<Double>> groups = new LinkedHashMap<>();
        groups.put("mean", contenders.stream().map(results::meanRatio).toList());
        for (String program : results.figures().keySet()) {
            groups.put(
                    program,
                    contenders.stream()
                            .map(each -> results.ratio(program, each))
                            .toList());
        }
        double scale =
                LONGEST_BAR / groups.values().stream().flatMap(List::stream).reduce(1.0, Math::max);
        int groupHeight = contenders.size() * BAR;
        int bottom = top + groups.size() * (groupHeight + GAP) - GAP;
        add("<path d='M%.1f %dV%d' stroke='#bbb'/>", LEFT + scale, top - 4, bottom + 4);
        int y = top;
        for (Map.Entry<String, List<Double>> group : groups.entrySet()) {
            String weight = y == top ? " font-weight='bold'" : "";
            text(LEFT - 8, y + groupHeight / 2 + 4, "text-anchor='end'" + weight, group.getKey());
            for (int i = 0; i < contenders.size(); i++, y += BAR) {
                double ratio = group.getValue().get(i);
                bar(LEFT, y, ratio * scale, contenders.get(i));
                text(LEFT + LONGEST_BAR + MARGIN, y + BAR - 3, "font-size='11'" + weight, Results.formatRatio(ratio));
            }
            y += GAP;
        }
        return bottom;
    }

    private void bar(int x, int y, double length, Contender contender) {
        List<Compiler> compilers = results.contenders().stream()
                .map(Contender::compiler)
                .distinct()
                .toList();
        String colour = COLOURS.get(compilers.indexOf(contender.compiler()) % COLOURS.size());
        boolean isPale = !contender.isGuided() && results.contenders().stream().anyMatch(Contender::isGuided);
        add(
                "<rect x='%d' y='%d' width='%.1f' height='%d' fill='%s' opacity='%s'/>",
                x, y, length, BAR - 1, colour, isPale ? "0.45" : "1");
    }

    private void text(int x, int y, String attributes, String text) {
        add("<text x='%d' y='%d' %s>%s</text>", x, y, attributes, escape(text));
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the module path.
    private void add(String format, Object... arguments) {
        body.append(String.format(Locale.ROOT, format, arguments)).append('\n');
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
