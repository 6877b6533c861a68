package dev.tamp.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The server's end of the protocol that client.c speaks.
 *
 * <p>A number is four bytes, high first. A block is its length and its bytes; a list is its length and its blocks. The
 * client sends a number that says whether standard error is a terminal, its directory, the list of its arguments and
 * that of its environment. The server sends {@link Signal}s, and last of all may send {@code R}, a byte for the exit
 * code, and a block each for standard output and standard error. The client cancels by hanging up.
 */
final class Connection implements AutoCloseable {
    /** The JDK copies each write through a native buffer of its size, and keeps that buffer. */
    private static final int LARGEST_WRITE = 1 << 16;

    /** One command and the surroundings of its caller. */
    record Request(boolean terminal, Path directory, List<String> arguments, Map<String, String> environment) {}

    /** The one-byte messages to the client. */
    enum Signal {
        /** The server is alive and working. */
        WORKING('W'),
        /** Send standard input as one block. */
        INPUT_WANTED('I'),
        /** This server is out of date and has left its socket. Start another. */
        STALE('S'),
        /** Run the command yourself. */
        DECLINED('D');

        private final byte code;

        Signal(char code) {
            this.code = (byte) code;
        }
    }

    private final SocketChannel channel;
    private final DataInputStream in;

    Connection(SocketChannel channel) {
        this.channel = channel;
        this.in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
    }

    Request readRequest() throws IOException {
        boolean terminal = in.readInt() != 0;
        Path directory = Path.of(new String(readBlock(), UTF_8));
        List<String> arguments = readList();
        Map<String, String> environment = new HashMap<>();
        for (String entry : readList()) {
            int equals = entry.indexOf('=');
            if (equals > 0) {
                environment.putIfAbsent(entry.substring(0, equals), entry.substring(equals + 1));
            }
        }
        return new Request(terminal, directory, arguments, environment);
    }

    byte[] readBlock() throws IOException {
        int length = in.readInt();
        byte[] block = in.readNBytes(Math.max(length, 0));
        if (block.length != length) {
            throw new IOException("the client hung up");
        }
        return block;
    }

    private List<String> readList() throws IOException {
        List<String> strings = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            strings.add(new String(readBlock(), UTF_8));
        }
        return strings;
    }

    void send(Signal signal) throws IOException {
        write(new byte[] {signal.code});
    }

    void sendResult(int exitCode, byte[] output, byte[] errors) throws IOException {
        ByteBuffer message = ByteBuffer.allocate(2 + 2 * Integer.BYTES + output.length + errors.length);
        message.put((byte) 'R').put((byte) exitCode);
        message.putInt(output.length).put(output).putInt(errors.length).put(errors);
        write(message.array());
    }

    private synchronized void write(byte[] message) throws IOException {
        for (int done = 0; done < message.length; ) {
            done += channel.write(ByteBuffer.wrap(message, done, Math.min(message.length - done, LARGEST_WRITE)));
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
