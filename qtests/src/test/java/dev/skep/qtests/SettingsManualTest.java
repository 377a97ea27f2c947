package dev.skep.qtests;

import static org.junit.Assert.assertEquals;

import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import dev.skep.exec.setting.Setting;
import dev.skep.session.KnownSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.Test;

/** Keeps docs/settings.md true to the code; {@code -Dregenerate} rewrites it. */
public class SettingsManualTest {
  private static final Path MANUAL = Path.of("../docs/settings.md");
  private static final String HEAD =
      """
      # Settings

      These are the settings that Skep reads. Any other key is accepted and passed on to Hadoop and to hooks,
      so scripts that tune Tez or Hive's optimizer run unchanged. [The command line](cli.md#settings) says
      where settings come from. Sizes take `k`, `m` or `g`.

      <!-- Generated: mvn test -Dquick -Dregenerate -Dtest=SettingsManualTest -->

      | key | default | meaning |
      | --- | --- | --- |
      """;

  @Test
  public void everyDeclaredSettingIsKnown() throws IllegalAccessException {
    Set<String> missing = new TreeSet<>();
    for (JavaField field :
        ArchitectureTest.PRODUCT.stream().flatMap(type -> type.getFields().stream()).toList()) {
      if (field.getRawType().isEquivalentTo(Setting.class)
          && field.getModifiers().contains(JavaModifier.STATIC)) {
        var reflected = field.reflect();
        reflected.setAccessible(true);
        if (!KnownSettings.all().contains(reflected.get(null))) {
          missing.add(field.getOwner().getName());
        }
      }
    }
    assertEquals("classes to list in KnownSettings", Set.of(), missing);
  }

  @Test
  public void noKeyIsDeclaredTwice() {
    Set<String> seen = new HashSet<>();
    assertEquals(
        List.of(),
        KnownSettings.all().stream().map(Setting::key).filter(key -> !seen.add(key)).toList());
  }

  @Test
  public void theManualIsCurrent() throws IOException {
    String current =
        KnownSettings.all().stream()
            .filter(setting -> !KnownSettings.isForTests(setting))
            .map(SettingsManualTest::row)
            .collect(Collectors.joining("", HEAD, ""));
    if (System.getProperty("regenerate") != null) {
      Files.writeString(MANUAL, current);
    }
    assertEquals("rerun with -Dregenerate", current, Files.readString(MANUAL));
  }

  private static String row(Setting<?> setting) {
    String aliases =
        setting.aliases().isEmpty()
            ? ""
            : " Also `" + String.join("`, `", setting.aliases()) + "`.";
    return "| `%s` | %s | %s |\n"
        .formatted(
            setting.key(),
            setting.defaultText().isEmpty() ? "" : "`" + setting.defaultText() + "`",
            (setting.doc() + aliases).replace("|", "\\|"));
  }
}
