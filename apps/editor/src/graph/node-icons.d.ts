declare module "virtual:node-icons" {
  const icons: Record<string, import("lucide-react").LucideIcon>;
  export default icons;
}
