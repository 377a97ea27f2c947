package dev.skep.server.login;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import dev.skep.session.service.LdapSettings;
import java.util.List;
import java.util.stream.Stream;
import javax.naming.InvalidNameException;
import javax.naming.ldap.LdapName;
import javax.naming.ldap.Rdn;

/** DNs with {@code %s} for the name of a user or a group. */
record DnPatterns(List<LdapName> patterns) {
  private static final String NAME = "%s";

  /** Without the setting, entries lie right below the base. */
  static DnPatterns of(Setting<String> setting, Settings settings) {
    String text = settings.get(setting).strip();
    String base = settings.get(LdapSettings.BASE).strip();
    if (text.isEmpty()) {
      String pattern = settings.get(LdapSettings.NAME_ATTRIBUTE).strip() + "=%s," + base;
      return new DnPatterns(
          base.isEmpty() ? List.of() : List.of(parse(pattern, LdapSettings.BASE)));
    }
    return new DnPatterns(Stream.of(text.split(":")).map(one -> parse(one, setting)).toList());
  }

  static LdapName parse(String text, Setting<String> setting) {
    try {
      return new LdapName(text.strip());
    } catch (InvalidNameException | IllegalArgumentException e) {
      throw ErrorCode.INVALID_SETTING.raise(text, setting.key(), "expected a DN").causedBy(e);
    }
  }

  /** The value of a DN's first part. */
  static String shortName(LdapName name) {
    return name.isEmpty() ? "" : name.getRdn(name.size() - 1).getValue().toString();
  }

  List<String> filledWith(String name) {
    return patterns.stream()
        .map(LdapName::toString)
        .filter(pattern -> pattern.contains(NAME))
        .map(pattern -> pattern.replace(NAME, Rdn.escapeValue(name)))
        .toList();
  }

  /** Where to search: above the name, or at a pattern that has none. */
  List<LdapName> bases() {
    return patterns.stream()
        .map(
            pattern ->
                new LdapName(
                    pattern.getRdns().stream()
                        .takeWhile(part -> !part.toString().contains(NAME))
                        .toList()))
        .distinct()
        .toList();
  }

  /** The attributes that hold the name. */
  List<String> attributes() {
    return patterns.stream()
        .flatMap(pattern -> pattern.getRdns().stream())
        .filter(part -> part.getValue().equals(NAME))
        .map(Rdn::getType)
        .distinct()
        .toList();
  }
}
