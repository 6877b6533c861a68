package dev.tamp.ir;

import java.util.List;

/** The labels of an indirect jump: the address of each selects the successor with the same index. */
public record LabelTable(List<Label> labels) implements Detail {
    public LabelTable {
        labels = List.copyOf(labels);
    }
}
