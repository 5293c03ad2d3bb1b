// The switches for theme and language. A classic script, so that it runs before the first paint.
{
  const root = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const showTheme = () => (root.dataset.theme = localStorage.getItem("theme") || (systemIsDark.matches ? "dark" : "light"));
  systemIsDark.addEventListener("change", showTheme);
  showTheme();

  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.dataset.language) {
      document.cookie = `lang=${button.dataset.language}; path=/; max-age=31536000; samesite=lax`;
      location.reload();
    } else if (button && "themeSwitch" in button.dataset) {
      root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
      localStorage.setItem("theme", root.dataset.theme);
    }
  });
}
