package dev.tamp.bench;

import java.util.List;
import java.util.Set;

/**
 * A real program and its workloads. Files are globs or paths, relative to the root of its source package.
 *
 * @param library the files whose size is measured, which build for every target; none if it is no library
 * @param measured the arguments of the run that is timed
 * @param training the arguments of the run that makes a profile, which name other input
 * @param inputs other packages that those runs read
 * @param platforms where it runs
 */
record Program(
        String name,
        SourcePackage source,
        List<String> files,
        List<String> library,
        List<String> flags,
        List<String> measured,
        List<String> training,
        List<SourcePackage> inputs,
        Set<Platform> platforms) {}
