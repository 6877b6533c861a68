package dev.tamp.codegen.allocate;

import dev.tamp.codegen.machine.Register;

/** A part of a {@link Variable}'s life that it spends in one place. */
final class Piece implements Comparable<Piece> {
    /** Keeps short pieces from weighing more than they gain. */
    private static final int LENGTH_BIAS = 50;

    /** How far a piece has come. */
    enum State {
        WAITING,
        /** It found no register, and waits for all others to have their turn before it is split. */
        DEFERRED,
        IN_REGISTER,
        IN_MEMORY,
        /** Smaller pieces have taken over its positions. */
        SPLIT
    }

    final Variable variable;
    final int[] ranges;
    final int[] uses;
    final int length;

    /** How many splits it has come from. */
    final int generation;

    /** What each of its positions gains from a register; infinite for a temporary. */
    final float weight;

    State state = State.WAITING;
    int register = Register.NONE;

    Piece(Positions positions, Variable variable, int[] ranges, int[] uses, int generation) {
        this.variable = variable;
        this.ranges = ranges;
        this.uses = uses;
        this.generation = generation;
        length = Ranges.length(ranges);
        float gain = 0;
        for (int use : uses) {
            gain += positions.frequency(Use.index(use)) * (Use.reads(use) && Use.writes(use) ? 2 : 1);
        }
        weight = (variable.recipe == null ? gain : gain / 2) / (length + LENGTH_BIAS);
    }

    /** A temporary: a register for one instruction's use of a variable that is in memory there. */
    Piece(Variable variable, int use) {
        this.variable = variable;
        ranges = new int[] {Use.from(use), Use.to(use)};
        uses = new int[] {use};
        length = Ranges.length(ranges);
        generation = 0;
        weight = Float.POSITIVE_INFINITY;
    }

    boolean isTemporary() {
        return weight == Float.POSITIVE_INFINITY;
    }

    /** Temporaries go first, deferred pieces last, and otherwise the longest first, since they are hardest to fit. */
    @Override
    public int compareTo(Piece other) {
        int order = Integer.compare(rank(), other.rank());
        if (order == 0) {
            order = state == State.DEFERRED
                    ? Float.compare(other.gain(), gain())
                    : Integer.compare(other.length, length);
        }
        return order != 0 ? order : Integer.compare(ranges[0], other.ranges[0]);
    }

    private float gain() {
        return weight * (length + LENGTH_BIAS);
    }

    private int rank() {
        return isTemporary() ? 0 : state == State.DEFERRED ? 2 : 1;
    }
}
