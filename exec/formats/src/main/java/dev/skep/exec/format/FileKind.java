package dev.skep.exec.format;

import java.nio.charset.StandardCharsets;
import java.util.List;

/** What a file is, by its first bytes. */
public enum FileKind {
  SEQUENCE("a SequenceFile", "SEQ\6"),
  RCFILE("an RCFile", "RCF\1"),
  AVRO("Avro", "Obj\1"),
  PARQUET("Parquet", "PAR1"),
  ENCRYPTED_PARQUET("encrypted Parquet, which is not supported", "PARE"),
  ORC("ORC", "ORC"),
  GZIP("gzip data, whose name must end in .gz", "\037\213\10"),
  ZSTD("zstd data, whose name must end in .zst", "(\265/\375"),
  BZIP2("bzip2 data, whose name must end in .bz2", "BZh91AY&SY"),
  ZIP("a zip archive or a spreadsheet", "PK\3\4"),
  UTF_16("UTF-16, which must be converted to UTF-8", "\377\376", "\376\377"),
  /** Anything else. */
  TEXT("text");

  public static final int HEAD_BYTES = 256;

  private final String description;
  private final List<String> signatures;

  FileKind(String description, String... signatures) {
    this.description = description;
    this.signatures = List.of(signatures);
  }

  /** {@code head} is the file's first {@link #HEAD_BYTES} bytes, or all that it has. */
  public static FileKind of(byte[] head) {
    String start = new String(head, StandardCharsets.ISO_8859_1);
    for (FileKind kind : values()) {
      for (String signature : kind.signatures) {
        if (start.startsWith(signature)) {
          return kind.confirm(start);
        }
      }
    }
    return TEXT;
  }

  /** Why a file of this kind cannot be read as another. */
  public String mismatch(FileKind expected) {
    return "the table's format is " + expected.description + ", but the file is " + description;
  }

  private FileKind confirm(String start) {
    return switch (this) {
      // A line of text may start with these letters too, but it holds no NUL.
      case ORC, PARQUET, ENCRYPTED_PARQUET -> start.indexOf(0) < 0 ? TEXT : this;
      // The first RCFiles had a SequenceFile's header.
      case SEQUENCE -> start.contains("RCFile$KeyBuffer") ? RCFILE : this;
      default -> this;
    };
  }
}
