"""Finds a setting, in any of an agent's files, that switches our hook off."""

from discuss_guard.setup.install.hook_commands import is_our_hook
from discuss_guard.setup.install.installations import effective_setting, settings_files
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.setup.install.targets.base import Defect
from discuss_guard.setup.install.targets.json_settings import SettingsFile

# The keys that lead to each switch, and its value for "off".
_SWITCHES = {
    ("disableAllHooks",): "true",
    ("env", "DISCUSS_GUARD"): "off",
    ("hooksConfig", "enabled"): "false",  # Gemini CLI's
}


def switched_off(target_name: str, project: InstallScope) -> Defect | None:
    """The defect of the target's hooks if a setting switches them off."""
    files = settings_files(target_name, project)
    for keys, off_value in _SWITCHES.items():
        setting = effective_setting(files, *keys)
        if setting is not None and str(setting.value).strip().lower() == off_value:
            return Defect("is switched off", f"Remove {'.'.join(keys)} from {setting.file.name}.")
    for file in files:
        disabled = file.setting("hooksConfig", "disabled")
        if isinstance(disabled, list) and any(name in disabled for name in _our_hook_names(files)):
            return Defect("is switched off", f"Remove it from hooksConfig.disabled in {file.name}.")
    return None


def _our_hook_names(files: list[SettingsFile]) -> list[str]:
    """What Gemini CLI calls each of our entries: its name, or else its command."""
    names = []
    for file in files:
        for entry in file.entries(is_our_hook):
            names.append(entry.node.value.get("name") or entry.command)
    return names
