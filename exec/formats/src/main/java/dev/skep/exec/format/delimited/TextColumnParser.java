package dev.skep.exec.format.delimited;

import dev.skep.exec.type.CharType;
import dev.skep.exec.type.VarcharType;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.BytesVector;

/** Leaves strings where they lie in the read buffer. */
final class TextColumnParser extends ColumnParser {
  private final int nullLength;
  private final int nullFirstByte;
  private final int maxLength;
  private final boolean plain;

  TextColumnParser(FieldParser general) {
    super(general);
    Text nullText = general.dialect().nullText();
    nullLength = nullText == null ? -1 : nullText.length();
    nullFirstByte = nullText == null || nullLength == 0 ? 0 : nullText.byteAt(0);
    maxLength = vector.type instanceof VarcharType varchar ? varchar.length() : Integer.MAX_VALUE;
    plain = !general.dialect().escapes() && !(vector.type instanceof CharType) && nullLength != 0;
  }

  @Override
  void parse(Cells cells, int[] rows, int count) {
    BytesVector strings = (BytesVector) vector;
    byte[] data = cells.data();
    int[] starts = strings.starts;
    int[] lengths = strings.lengths;
    strings.data = data;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      int start = cells.start(row);
      int length = cells.length(row);
      starts[row] = start;
      lengths[row] = length;
      if (!plain
          || length < 0
          || length > maxLength
          || (length == nullLength && data[start] == nullFirstByte)) {
        adjust(strings, row);
      }
    }
  }

  /** The general parser only shortens a string, in place. */
  private void adjust(BytesVector strings, int row) {
    Text text = (Text) general.parse(row, strings.data, strings.starts[row], strings.lengths[row]);
    strings.lengths[row] = text == null ? 0 : text.length();
    if (text == null) {
      strings.setNull(row);
    }
  }
}
