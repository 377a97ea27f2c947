package dev.skep.exec.format.orc;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.skep.exec.format.FileKind;
import dev.skep.exec.format.columnar.BadFileException;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.InputFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.orc.OrcProto.CalendarKind;
import org.apache.orc.OrcProto.Footer;
import org.apache.orc.OrcProto.Metadata;
import org.apache.orc.OrcProto.PostScript;
import org.jspecify.annotations.Nullable;

/** What the end of a file says about it: the stripes' statistics, the footer and the postscript. */
final class FileTail {
  static final String MAGIC = "ORC";

  /** The columns of a transactional table's files; see {@link EventColumns}. */
  static final List<String> EVENT_FIELDS =
      List.of("operation", "originalTransaction", "bucket", "rowId", "currentTransaction", "row");

  private static final int LONGEST_POSTSCRIPT = 255;

  final InputFile file;
  final PostScript postScript;
  final Compression compression;
  final Footer footer;
  final boolean proleptic;
  private final long footerStart;
  private @Nullable Metadata metadata;

  /** The same file with another footer. */
  FileTail(FileTail stored, Footer footer) {
    this.file = stored.file;
    this.postScript = stored.postScript;
    this.compression = stored.compression;
    this.footerStart = stored.footerStart;
    this.footer = footer;
    this.proleptic = stored.proleptic || footer.getCalendar() == CalendarKind.PROLEPTIC_GREGORIAN;
  }

  FileTail(InputFile file, long length, Settings settings) throws IOException {
    byte[] end = new byte[(int) Math.min(length, LONGEST_POSTSCRIPT + 1)];
    file.readFully(length - end.length, end, 0, end.length);
    int postScriptLength = end[end.length - 1] & 0xff;
    this.file = file;
    this.postScript = postScript(file, end, postScriptLength);
    this.compression =
        new Compression(postScript.getCompression(), postScript.getCompressionBlockSize());
    this.footerStart = length - 1 - postScriptLength - postScript.getFooterLength();
    this.footer = stream(footerStart, postScript.getFooterLength()).parse(Footer.parser());
    this.proleptic =
        footer.getCalendar() == CalendarKind.UNKNOWN_CALENDAR
            ? settings.get(OrcSettings.ASSUME_PROLEPTIC)
            : footer.getCalendar() == CalendarKind.PROLEPTIC_GREGORIAN;
    if (footer.getEncryption().getVariantsCount() > 0) {
      throw new BadFileException("encrypted ORC files are not supported");
    } else if (postScript.getVersionCount() > 0 && postScript.getVersion(0) > 0) {
      throw new BadFileException(
          "ORC's format version " + postScript.getVersionList() + " is not supported");
    }
    OrcTypes.check(footer.getTypesList());
  }

  StreamInput stream(long start, long length) {
    return new StreamInput(file, start, length, compression);
  }

  boolean holdsEvents() {
    List<String> names =
        footer.getTypesCount() == 0 ? List.of() : footer.getTypes(0).getFieldNamesList();
    return names.size() == EVENT_FIELDS.size()
        && IntStream.range(0, names.size())
            .allMatch(i -> names.get(i).equalsIgnoreCase(EVENT_FIELDS.get(i)));
  }

  Metadata stripeStatistics() {
    if (metadata == null) {
      long length = postScript.getMetadataLength();
      metadata = stream(footerStart - length, length).parse(Metadata.parser());
    }
    return metadata;
  }

  /** The oldest files have the magic only at their start. */
  private static PostScript postScript(InputFile file, byte[] end, int length) throws IOException {
    if (length >= end.length) {
      throw BadFileException.notA(FileKind.ORC, file);
    }
    PostScript postScript;
    try {
      postScript = PostScript.parser().parseFrom(end, end.length - 1 - length, length);
    } catch (InvalidProtocolBufferException e) {
      throw BadFileException.notA(FileKind.ORC, file);
    }
    String magic =
        postScript.hasMagic()
            ? postScript.getMagic()
            : new String(file.stream(0).readNBytes(MAGIC.length()), StandardCharsets.US_ASCII);
    if (!magic.equals(MAGIC) || postScript.getFooterLength() == 0) {
      throw BadFileException.notA(FileKind.ORC, file);
    } else if (postScript.getUnknownFields().hasField(PostScript.COMPRESSION_FIELD_NUMBER)) {
      throw BadFileException.unknown("a codec");
    }
    return postScript;
  }
}
