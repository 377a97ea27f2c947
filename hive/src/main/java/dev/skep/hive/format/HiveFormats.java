package dev.skep.hive.format;

import dev.skep.exec.format.FileFormat;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.record.Container;
import dev.skep.exec.format.record.SerDe;
import dev.skep.exec.scan.FormatHost;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entry point of this package. */
public final class HiveFormats implements FormatHost {
  @Override
  public FileFormat format(
      @Nullable Container input, @Nullable Container output, @Nullable SerDe serDe) {
    return new HostedFormat(input, output, serDe);
  }

  @Override
  public SerDe lineSerDe() {
    return new LineSerDe();
  }

  @Override
  public List<Field> columns(StorageFormat storage, List<Field> declared, Settings settings) {
    return new UserSerDe(new UserTable(storage, declared, settings)).columns();
  }
}
