package dev.tamp.opt.manager;

/** An entry of a pipeline: a pass, or another pipeline. */
public sealed interface Step<U> permits Pass, Pipeline {
    Applicability applicability();
}
