package dev.tamp.opt.manager;

/**
 * A part of a pass that can be switched off by itself, and that goes off with the pass.
 *
 * @param obligation the condition under which it is sound
 */
public record Variant(String name, String summary, String obligation, Applicability applicability) {}
