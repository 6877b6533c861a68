package dev.tamp.c.ast;

import dev.tamp.c.type.QualifiedType;

/** What an ordinary identifier can stand for. */
public sealed interface Declared permits Entity, Declared.Typedef, Declared.Enumerator {
    int location();

    record Typedef(QualifiedType type, int location) implements Declared {}

    record Enumerator(Expr.Literal value, int location) implements Declared {}
}
