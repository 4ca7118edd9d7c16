// Usage: MAIN_CLASS [ARGUMENT...]. Runs a Java or Kotlin program on many inputs. running/warm.py has the protocol.
import java.io.*;
import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.util.*;

public class GridproofWarm extends ClassLoader {
    static final Map<String, byte[]> CLASSES = new HashMap<>();
    static volatile int status;
    static volatile byte[] outputAtExit;
    static ByteArrayOutputStream output;

    // A new loader for each run gives the program's static fields their first values. The libraries stay loaded.
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.equals("GridproofWarm")) return GridproofWarm.class;
        if (name.startsWith("java") || name.startsWith("kotlin.") || name.startsWith("jdk.") || name.startsWith("sun.")) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) return loaded;
        byte[] code = CLASSES.computeIfAbsent(name, GridproofWarm::bytecode);
        if (code == null) throw new ClassNotFoundException(name);
        return defineClass(name, code, 0, code.length);
    }

    static byte[] bytecode(String name) {
        try (InputStream file = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
            return file == null ? null : withOurExit(file.readAllBytes());
        } catch (IOException error) {
            return null;
        }
    }

    // Stands in for System.exit. Whatever the program prints while this error unwinds it is not output.
    public static void exit(int code) {
        if (outputAtExit == null) {
            outputAtExit = output.toByteArray();
            if (code != 0) status = 1;
        }
        throw new Error("exit");
    }

    // Adds this class to the constant pool (JVM specification, 4.4), and points references to System.exit at it.
    static byte[] withOurExit(byte[] code) throws IOException {
        final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, METHOD = 10;
        final int[] sizeByTag = {0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};
        ByteBuffer bytes = ByteBuffer.wrap(code);
        int count = bytes.getChar(8), end = 10;
        int[] starts = new int[count];
        String[] texts = new String[count];
        for (int k = 1; k < count; k++) {
            int tag = code[starts[k] = end], length = tag == UTF8 ? bytes.getChar(end + 1) : 0;
            if (tag == UTF8) texts[k] = new String(code, end + 3, length, "ISO-8859-1");
            if (tag == LONG || tag == DOUBLE) k++;
            end += sizeByTag[tag] + length;
        }
        for (int start : starts) {
            if (start == 0 || code[start] != METHOD) continue;
            String owner = texts[bytes.getChar(starts[bytes.getChar(start + 1)] + 1)];
            String method = texts[bytes.getChar(starts[bytes.getChar(start + 3)] + 1)];
            if (owner.equals("java/lang/System") && method.equals("exit")) bytes.putChar(start + 1, (char) (count + 1));
        }
        bytes.putChar(8, (char) (count + 2));
        ByteArrayOutputStream patched = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(patched);
        out.write(code, 0, end);
        out.writeByte(UTF8);
        out.writeUTF("GridproofWarm");
        out.writeByte(CLASS);
        out.writeShort(count);
        out.write(code, end, code.length - end);
        return patched.toByteArray();
    }

    static void threw() {
        if (outputAtExit == null) status = 1;
    }

    // Since Java 25, `main` need not be static nor take arguments.
    static void callMain(Class<?> owner, String[] arguments) throws ReflectiveOperationException {
        Method main;
        try {
            main = owner.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException missing) {
            main = owner.getDeclaredMethod("main");
        }
        main.setAccessible(true);
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = owner.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    }

    static void run(String[] args) throws InterruptedException {
        try {
            callMain(new GridproofWarm().loadClass(args[0]), Arrays.copyOfRange(args, 1, args.length));
        } catch (ReflectiveOperationException | LinkageError error) {
            threw();
        }
        Thread[] threads = new Thread[64];
        for (int k = Thread.enumerate(threads) - 1; k >= 0; k--) {
            if (threads[k] != Thread.currentThread() && !threads[k].isDaemon()) threads[k].join();
        }
    }

    // The readers in which Java 25's IO class keeps the System.in that it first saw.
    static List<Field> keptReaders() {
        List<Field> fields = new ArrayList<>();
        try {
            for (Field field : Class.forName("java.lang.IO").getDeclaredFields()) {
                if (Reader.class.isAssignableFrom(field.getType()) && field.trySetAccessible()) fields.add(field);
            }
        } catch (ClassNotFoundException olderJava) {
            return List.of();
        }
        return fields;
    }

    public static void main(String[] args) throws Exception {
        RandomAccessFile inputs = new RandomAccessFile("/dev/fd/3", "r");
        OutputStream replies = new FileOutputStream("/dev/fd/4", true), done = new FileOutputStream("/dev/fd/6");
        InputStream go = new FileInputStream("/dev/fd/5");
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> threw());
        Locale locale = Locale.getDefault();
        Properties properties = (Properties) System.getProperties().clone();
        List<Field> readers = keptReaders();
        for (done.write(0); go.read() >= 0; done.write(0)) {
            ByteBuffer batch = ByteBuffer.allocate((int) inputs.length());
            inputs.seek(0);
            inputs.readFully(batch.array());
            for (status = 0; status == 0 && batch.hasRemaining();) {
                byte[] input = new byte[batch.getInt()];
                batch.get(input);
                output = new ByteArrayOutputStream();
                outputAtExit = null;
                Locale.setDefault(locale);
                System.setProperties((Properties) properties.clone());
                for (Field reader : readers) reader.set(null, null);
                System.setIn(new ByteArrayInputStream(input));
                System.setOut(new PrintStream(output, false, "UTF-8"));
                long started = System.nanoTime();
                run(args);
                byte[] printed = outputAtExit == null ? output.toByteArray() : outputAtExit;
                ByteBuffer reply = ByteBuffer.allocate(12 + printed.length);
                reply.putInt(status).putInt((int) ((System.nanoTime() - started) / 1000)).putInt(printed.length);
                replies.write(reply.put(printed).array());
            }
        }
    }
}
