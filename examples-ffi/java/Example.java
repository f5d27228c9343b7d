// Counts, and lists through a callback, with JNA. Run: java -cp /usr/share/java/jna.jar Example.java
import com.sun.jna.Callback;
import com.sun.jna.IntegerType;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.PointerByReference;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.Collectors;

public final class Example {
    public static final class SizeT extends IntegerType {
        private static final long serialVersionUID = 1;

        public SizeT() {
            super(Native.SIZE_T_SIZE, true);
        }
    }

    public interface Visitor extends Callback {
        int visit(Pointer rows, SizeT n, Pointer user);
    }

    public interface NQueens extends Library {
        String nqueens_last_error();
        int nqueens_board_new(int n, PointerByReference board);
        void nqueens_board_free(Pointer board);
        int nqueens_board_block(Pointer board, int row, int column);
        int nqueens_count(Pointer board, Pointer options, long[] lowAndHigh);
        int nqueens_list(Pointer board, Pointer options, int listing, Visitor visitor, Pointer user);
    }

    static final int LISTING_ALL = 0;
    static final NQueens LIB = Native.load("nqueens", NQueens.class);

    static void check(int status) {
        if (status != 0) throw new IllegalStateException(LIB.nqueens_last_error());
    }

    static final class Board implements AutoCloseable {
        final Pointer handle;

        Board(int n) {
            PointerByReference made = new PointerByReference();
            check(LIB.nqueens_board_new(n, made));
            handle = made.getValue();
        }

        BigInteger count() {
            long[] total = new long[2];
            check(LIB.nqueens_count(handle, null, total));
            return unsigned(total[1]).shiftLeft(64).or(unsigned(total[0]));
        }

        @Override
        public void close() {
            LIB.nqueens_board_free(handle);
        }
    }

    static BigInteger unsigned(long bits) {
        return new BigInteger(Long.toUnsignedString(bits));
    }

    static int print(Pointer rows, SizeT n, Pointer user) {
        int[] solution = rows.getIntArray(0, n.intValue());
        System.out.println(Arrays.stream(solution).mapToObj(Integer::toString).collect(Collectors.joining(" ")));
        return 0; // Nonzero would end the listing.
    }

    public static void main(String[] arguments) {
        try (Board twelve = new Board(12); Board six = new Board(6)) {
            System.out.println("12 queens: " + twelve.count() + " solutions");
            check(LIB.nqueens_list(six.handle, null, LISTING_ALL, Example::print, null));
            try {
                check(LIB.nqueens_board_block(six.handle, 6, 0));
            } catch (IllegalStateException error) {
                System.out.println("refused: " + error.getMessage());
            }
        }
    }
}
