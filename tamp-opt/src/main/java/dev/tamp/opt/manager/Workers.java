package dev.tamp.opt.manager;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Runs numbered tasks on threads whose stacks are deep enough for recursion over huge functions. */
final class Workers {
    private static final long STACK_BYTES = 512L << 20;

    private final IntConsumer task;
    private final int count;
    private final AtomicInteger next = new AtomicInteger();
    private @Nullable Throwable failure;
    private int failedIndex = Integer.MAX_VALUE;

    private Workers(int count, IntConsumer task) {
        this.count = count;
        this.task = task;
    }

    /** Starts the tasks in order and waits for them. Of several failures, that of the first task is thrown. */
    static void run(int threads, int count, IntConsumer task) {
        new Workers(count, task).runOn(Math.min(threads, count));
    }

    private void runOn(int threadCount) {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < threadCount; i++) {
            threads.add(Thread.ofPlatform()
                    .name("tamp-worker")
                    .daemon()
                    .stackSize(STACK_BYTES)
                    .start(this::work));
        }
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException _) {
            next.set(count);
            Thread.currentThread().interrupt();
            throw new CancellationException("the compilation was interrupted");
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
        if (failure instanceof Error error) {
            throw error;
        }
    }

    private void work() {
        for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
            try {
                task.accept(index);
            } catch (RuntimeException | Error thrown) {
                fail(index, thrown);
            }
        }
    }

    private synchronized void fail(int index, Throwable thrown) {
        next.set(count);
        if (index < failedIndex) {
            failedIndex = index;
            failure = thrown;
        }
    }
}
