package dev.skep.session.service;

import dev.skep.exec.setting.Setting;

/** Where the server finds its users in an LDAP directory, and which of them it lets in. */
public final class LdapSettings {
  public static final String PREFIX = "hive.server2.authentication.ldap.";

  public static final Setting<String> URL =
      key("url", "", "The directory's URLs, with spaces between them, tried in order.");

  public static final Setting<String> BASE =
      key("baseDN", "", "The entry below which users and groups lie.");

  public static final Setting<String> DOMAIN =
      key("Domain", "", "Binds as `user@domain`, as Active Directory expects.");

  public static final Setting<String> USER_PATTERNS =
      key("userDNPattern", "", "Users' DNs with `%s` for the name, and colons between them.");

  public static final Setting<String> NAME_ATTRIBUTE =
      key("guidKey", "uid", "The attribute that names an entry below the base.");

  public static final Setting<String> SEARCHER =
      key("binddn", "", "An account that looks users up, before they bind themselves.");

  public static final Setting<String> SEARCHER_PASSWORD =
      key("bindpw", "", "The password of that account.");

  public static final Setting<String> USERS =
      key("userFilter", "", "The only users who may log in, with commas between them.");

  public static final Setting<String> USER_SEARCH =
      key("userSearchFilter", "", "A filter that must find the user, with `{0}` for the name.");

  public static final Setting<String> GROUPS =
      key("groupFilter", "", "A user must be in one of these groups, with commas between them.");

  public static final Setting<String> GROUP_PATTERNS =
      key("groupDNPattern", "", "Groups' DNs with `%s` for the name, and colons between them.");

  public static final Setting<String> GROUP_CLASS =
      key("groupClassKey", "groupOfNames", "The object class of a group.");

  public static final Setting<String> MEMBERS_ATTRIBUTE =
      key("groupMembershipKey", "member", "The attribute of a group that lists its members.");

  public static final Setting<String> GROUPS_ATTRIBUTE =
      key(
          "userMembershipKey",
          "",
          "An attribute of a user that lists the groups, to go by instead.");

  public static final Setting<String> GROUP_BASE =
      key("groupBaseDN", "", "Where `groupSearchFilter` searches.");

  public static final Setting<String> GROUP_SEARCH =
      key(
          "groupSearchFilter",
          "",
          "A filter that must find a group, with `{0}` for the user's DN and `{1}` for the name.");

  public static final Setting<String> QUERY =
      key("customLDAPQuery", "", "A filter that must find the user, or a group of the user's.");

  private LdapSettings() {}

  private static Setting<String> key(String name, String defaultValue, String doc) {
    return Setting.text(PREFIX + name, defaultValue, doc);
  }
}
