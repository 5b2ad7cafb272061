export const LANGUAGES = ["ja", "de", "es", "fr", "ru", "ko"] as const;
export type Language = (typeof LANGUAGES)[number];

/** The subjects' texts and their neighbours'. Texts that a template expects or chooses stay as they are. */
const GLOSSARY: Record<string, string> = {
  "New Game": "はじめから|Neues Spiel|Nueva partida|Nouvelle partie|Новая игра|새 게임",
  "Start Game": "ゲームスタート|Spiel starten|Empezar partida|Lancer la partie|Начать игру|게임 시작",
  "Play Game": "あそぶ|Spielen|Jugar|Jouer|Играть|게임하기",
  "Press Space to Play.":
    "スペースキーで開始|Leertaste zum Spielen|Pulsa espacio para jugar|Espace pour jouer|Нажмите пробел|스페이스를 눌러 시작",
  "light fire": "火をつける|Feuer machen|encender fuego|allumer le feu|зажечь огонь|불 피우기",
  "save.": "セーブ|speichern.|guardar.|sauvegarder.|сохранить.|저장",
  "share.": "シェア|teilen.|compartir.|partager.|поделиться.|공유",
  "restart.": "最初から|Neustart.|reiniciar.|recommencer.|заново.|재시작",
  "lights off.": "消灯|Licht aus.|apagar luces.|éteindre.|выключить свет.|불 끄기",
  "sound on.": "サウンドオン|Ton an.|con sonido.|avec son.|включить звук.|소리 켜기",
  "get the app.": "アプリを入手|App holen.|obtener la app.|obtenir l'appli.|приложение.|앱 받기",
  "Make Paperclip":
    "クリップを作る|Büroklammer herstellen|Fabricar clip|Fabriquer un trombone|Сделать скрепку|클립 만들기",
  lower: "値下げ|senken|bajar|baisser|снизить|내리기",
  raise: "値上げ|erhöhen|subir|augmenter|поднять|올리기",
  mute: "ミュート|stumm|silenciar|couper le son|без звука|음소거",
  "more projects": "他の作品|weitere Projekte|más proyectos|autres projets|другие проекты|다른 프로젝트",
  "Show Moves": "ヒントを表示|Züge zeigen|Ver jugadas|Voir les coups|Показать ходы|힌트 보기",
  "Enable AI Bot": "AIにまかせる|KI einschalten|Activar IA|Activer l'IA|Включить бота|AI 켜기",
  "Mode:": "モード:|Modus:|Modo:|Niveau :|Режим:|모드:",
  "Theme:": "テーマ:|Design:|Tema:|Thème :|Тема:|테마:",
  "Full Screen": "全画面|Vollbild|Pantalla completa|Plein écran|Во весь экран|전체 화면",
  Next: "次へ|Weiter|Siguiente|Suivant|Далее|다음",
  Settings: "設定|Einstellungen|Ajustes|Paramètres|Настройки|설정",
  暂停: "一時停止|Pause|Pausa|Pause|Пауза|일시정지",
  Join: "参加する|Beitreten|Unirse|Rejoindre|Войти|참가",
  Agree: "同意する|Zustimmen|Aceptar|J'accepte|Согласен|동의",
  Done: "完了|Fertig|Listo|Terminé|Готово|완료",
  Confirm: "確定|Bestätigen|Confirmar|Valider|Подтвердить|확인",
  Yes: "はい|Ja|Sí|Oui|Да|예",
  Cancel: "キャンセル|Abbrechen|Cancelar|Annuler|Отмена|취소",
  "No, go back": "いいえ、戻る|Nein, zurück|No, volver|Non, retour|Нет, назад|아니요, 돌아가기",
  Server: "サーバー|Spielwelt|Servidor|Serveur|Сервер|서버",
  Baggage: "手荷物|Gepäck|Equipaje|Bagages|Багаж|수하물",
  Birthday: "生年月日|Geburtstag|Fecha de nacimiento|Date de naissance|День рождения|생일",
  Nickname: "ニックネーム|Spitzname|Apodo|Pseudo|Никнейм|닉네임",
  Notes: "メモ|Notizen|Notas|Remarques|Заметки|메모",
  "Player settings":
    "プレイヤー設定|Spielereinstellungen|Ajustes del jugador|Paramètres du joueur|Настройки игрока|플레이어 설정",
};

export function wordsIn(language: Language): Record<string, string> {
  const column = LANGUAGES.indexOf(language);
  return Object.fromEntries(
    Object.entries(GLOSSARY).map(([text, row]) => [text, row.split("|")[column] ?? text]),
  );
}
